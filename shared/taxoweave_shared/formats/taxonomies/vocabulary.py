"""The RDF terms that say something about a taxonomy, by what they say."""

from taxoweave_shared.formats.iris import OWL, RDF, RDFS, SKOS

ISO_THESAURUS = "http://purl.org/iso25964/skos-thes#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_PURL = "http://purl.obolibrary.org/obo/"
_DC = "http://purl.org/dc/terms/"
_SCOPES = ("Exact", "Related", "Broad", "Narrow", "")

_PREDICATES = {
    "type": [f"{RDF}type"],
    "preferred": [f"{SKOS}prefLabel", f"{_XL}prefLabel"],
    "name": [f"{RDFS}label"],
    "alternative": [
        *(f"{prefix}{kind}Label" for prefix in (SKOS, _XL) for kind in ("alt", "hidden")),
        *(f"{_OBO}has{scope}Synonym" for scope in _SCOPES),
        f"{_PURL}IAO_0000118",
    ],
    "value": [f"{_XL}literalForm", f"{RDF}value", "http://data.europa.eu/esco/model#nodeLiteral"],
    "definition": [
        *(f"{SKOS}definition", f"{_DC}description", f"{_OBO}hasDefinition"),
        f"{_PURL}IAO_0000115",
    ],
    "comment": [f"{SKOS}scopeNote", f"{RDFS}comment"],
    "notation": [f"{SKOS}notation"],
    "broader": [
        f"{SKOS}broader",
        *(f"{ISO_THESAURUS}broader{kind}" for kind in ("Generic", "Partitive")),
    ],
    "narrower": [f"{SKOS}narrower"],
    "instance_of": [f"{ISO_THESAURUS}broaderInstantial"],
    "related": [f"{SKOS}related"],
    "scheme": [f"{SKOS}inScheme", f"{SKOS}topConceptOf"],
    "top": [f"{SKOS}hasTopConcept"],
    "superclass": [f"{RDFS}subClassOf"],
    "equivalent": [f"{OWL}equivalentClass"],
    "intersection": [f"{OWL}intersectionOf"],
    "first": [f"{RDF}first"],
    "rest": [f"{RDF}rest"],
    "filler": [f"{OWL}someValuesFrom"],
    "deprecated": [f"{OWL}deprecated"],
    "imports": [f"{OWL}imports"],
}
ROLES = {iri: role for role, iris in _PREDICATES.items() for iri in iris}
INVERSES = {"narrower": "broader", "top": "scheme"}
TYPES = {
    f"{SKOS}Concept": "concept",
    f"{SKOS}ConceptScheme": "scheme",
    f"{OWL}Class": "class",
    f"{RDFS}Class": "class",
}
BUILT_IN = (OWL, RDF, RDFS, SKOS, _OBO, "http://www.w3.org/2001/XMLSchema#")
"""Classes in these namespaces, such as owl:Thing, belong to the language, not the ontology."""
