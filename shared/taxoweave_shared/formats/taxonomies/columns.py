"""What each column of a table is for, told from its name."""

import re
from dataclasses import dataclass
from functools import lru_cache

from taxoweave_shared.formats.tables.cells import name_words

_LANGUAGE_CODES = (
    "ar bg ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu is it ja ko lt lv mk mt nb nl "
    "nn pl pt ro ru sk sl sq sr sv th tr uk vi zh"
)
_LANGUAGES = {code: code for code in _LANGUAGE_CODES.split()} | {
    "english": "en",
    "french": "fr",
    "german": "de",
    "italian": "it",
    "spanish": "es",
    "portuguese": "pt",
    "dutch": "nl",
    "francais": "fr",
    "deutsch": "de",
    "italiano": "it",
    "espanol": "es",
    "eng": "en",
    "fra": "fr",
    "deu": "de",
    "ita": "it",
    "spa": "es",
}
_TAG = re.compile(r"(.+)@([A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8})*)|(.+)[ _(:\[]([a-z]{2}-[A-Z]{2})\W?")
_LEVEL = re.compile(
    r"\b(?:level|lvl|lev|l|tier|livello|niveau|nivel|ebene|category|cat) (\d+)\b"
    r"|^((?:sub ?)+)(?:category|group|class|sector|topic|domain|family)\b"
)
_DEPTH = "level|lvl|depth|hierarchy level|hierarchical level|livello|niveau|nivel|ebene"
# The first pattern that a name holds decides: `parent id` is a parent, not an id.
_ROLES = {
    "instance_of": "^instance of$",
    "related": "^(skos )?related( ids?| concepts?| terms?)?$",
    "language": "^lang(uage)?$",
    "depth": f"^({_DEPTH})$",
    "other": "^(is|has) (?!a$|parent)|^child(ren)? count|exclu.*|narrower|children|date|status|"
    "type|count|scheme|order|created|modified",
    "parent": "parents?|parent(id|code)|broader|padre|genitore|superclass|sub ?class of|is a|"
    "hypernym|pid|bt|ubergeordnet.*|oberbegriff",
    "alt_labels": "alt|alt(ernat[a-z]+)?labels?|alternat[a-z]+|synonyme?s?|sinonimi|sinonimos|"
    "alias(es)?|hidden ?labels?|aka|also known as|use[d]? for|other names",
    "description": "descriptions?|desc|definitions?|scope ?notes?|gloss|includes?|descrizione|"
    "definizione|descripcion|descricao|beschreibung|omschrijving|explanatory notes?",
    "id": "id|uri|iri|identifier|key|uuid|guid|concept(uri|id)",
    "code": "codes?|notation|codice|codigo|kode|kod|schlussel",
    "label": "labels?|pref ?label|preferred|name|titles?|nome|titolo|denominazione|etichetta|"
    "libelle|intitule|nom|nombre|titulo|etiqueta|bezeichnung|titel|naam|path",
    "thing": "^(terms?|concepts?|category|categories|skills?|occupations?|topic|subject|child|"
    "text|word|class|item|node|keyword)$",
}


@dataclass(frozen=True)
class Column:
    role: str | None
    language: str = ""
    level: int | None = None
    """Its place among the columns that each hold one level."""
    names_a_label: bool = False


@lru_cache(maxsize=1024)
def column(name: str) -> Column:
    language = ""
    if len(name) > 80:
        return Column(None)
    if tagged := _TAG.fullmatch(name):
        name, language = tagged[1] or tagged[3], (tagged[2] or tagged[4]).lower()
    words = name_words(name)
    if not language and (found := [w for w in words[-1:] + words[:1] if w in _LANGUAGES]):
        language = _LANGUAGES[found[0]]
        words = [word for word in words if word != found[0]] or ["label"]
    text = " ".join(words)
    role = next((role for role in _ROLES if _holds(text, role)), None)
    level = None
    if found_level := _LEVEL.search(text):
        level = int(found_level[1]) if found_level[1] else 1 + found_level[2].count("sub")
    return Column(role, language, level, _holds(text, "label"))


def is_known(name: str) -> bool:
    """A header's names are short, whereas a label may hold any word."""
    found = column(name)
    known = found.role not in (None, "other") or found.level is not None
    return known and len(name.split()) <= 5


def _holds(text: str, role: str) -> bool:
    return bool(re.search(rf"\b(?:{_ROLES[role]})\b", text))
