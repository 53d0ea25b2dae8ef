"""The RDF terms that say something about a taxonomy, by what they say."""

from taxoweave_shared.formats.iris import OBO, OWL, RDF, RDFS, SKOS
from taxoweave_shared.model.taxonomy import NoteKind

ISO_THESAURUS = "http://purl.org/iso25964/skos-thes#"
XKOS = "http://rdf-vocabulary.ddialliance.org/xkos#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
DC = "http://purl.org/dc/terms/"
_SCOPES = ("Exact", "Related", "Broad", "Narrow", "")

NOTES: dict[NoteKind, str] = {
    "scope": f"{SKOS}scopeNote",
    "inclusion": f"{XKOS}inclusionNote",
    "exclusion": f"{XKOS}exclusionNote",
    "example": f"{SKOS}example",
    "history": f"{SKOS}historyNote",
    "editorial": f"{SKOS}editorialNote",
    "change": f"{SKOS}changeNote",
    "general": f"{SKOS}note",
}
_PREDICATES: dict[str, list[str]] = {
    **{str(kind): [iri] for kind, iri in NOTES.items()},
    "inclusion": [
        f"{XKOS}{kind}Note" for kind in ("inclusion", "coreContent", "additionalContent")
    ],
    "type": [f"{RDF}type"],
    "preferred": [f"{SKOS}prefLabel", f"{_XL}prefLabel"],
    "name": [f"{RDFS}label"],
    "alternative": [
        *(f"{SKOS}altLabel", f"{_XL}altLabel"),
        *(f"{OBO_IN_OWL}has{scope}Synonym" for scope in _SCOPES),
        f"{OBO}IAO_0000118",
    ],
    "hidden": [f"{SKOS}hiddenLabel", f"{_XL}hiddenLabel"],
    "title": [f"{DC}title", "http://purl.org/dc/elements/1.1/title"],
    "value": [
        *(f"{_XL}literalForm", f"{RDF}value", f"{XKOS}plainText"),
        "http://data.europa.eu/esco/model#nodeLiteral",
    ],
    "definition": [
        *(f"{SKOS}definition", f"{DC}description", f"{OBO_IN_OWL}hasDefinition"),
        f"{OBO}IAO_0000115",
    ],
    "comment": [f"{RDFS}comment"],
    "notation": [f"{SKOS}notation"],
    "broader": [
        f"{SKOS}broader",
        *(f"{ISO_THESAURUS}broader{kind}" for kind in ("Generic", "Partitive")),
    ],
    "narrower": [
        f"{SKOS}narrower",
        *(f"{ISO_THESAURUS}narrower{kind}" for kind in ("Generic", "Partitive")),
    ],
    "ancestor": [f"{SKOS}broaderTransitive"],
    "descendant": [f"{SKOS}narrowerTransitive"],
    "instance_of": [f"{ISO_THESAURUS}broaderInstantial"],
    "related": [f"{SKOS}related"],
    "scheme": [f"{SKOS}inScheme"],
    "top_of": [f"{SKOS}topConceptOf"],
    "top": [f"{SKOS}hasTopConcept"],
    "superclass": [f"{RDFS}subClassOf"],
    "equivalent": [f"{OWL}equivalentClass"],
    "intersection": [f"{OWL}intersectionOf"],
    "first": [f"{RDF}first"],
    "rest": [f"{RDF}rest"],
    "filler": [f"{OWL}someValuesFrom"],
    "deprecated": [f"{OWL}deprecated"],
    "status": ["http://publications.europa.eu/ontology/euvoc#status", f"{ISO_THESAURUS}status"],
    "replaced_by": [f"{DC}isReplacedBy", f"{OBO}IAO_0100001"],
    "imports": [f"{OWL}imports"],
}
ROLES = {iri: role for role, iris in _PREDICATES.items() for iri in iris}
PREDICATES = {role: iris[0] for role, iris in _PREDICATES.items()}
"""The one that each role is written with."""
INVERSES = {"narrower": "broader", "descendant": "ancestor", "top": "top_of"}
TYPES = {
    f"{SKOS}Concept": "concept",
    f"{SKOS}ConceptScheme": "scheme",
    f"{OWL}Class": "class",
    f"{RDFS}Class": "class",
}
BUILT_IN = (OWL, RDF, RDFS, SKOS, OBO_IN_OWL, "http://www.w3.org/2001/XMLSchema#")
"""Classes in these namespaces, such as owl:Thing, belong to the language, not the ontology."""
