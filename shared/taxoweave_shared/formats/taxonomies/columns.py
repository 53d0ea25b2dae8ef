"""What a column's name says about it. Its cells have the last word."""

import re
from dataclasses import dataclass
from functools import lru_cache

from taxoweave_shared.formats.tables.cells import name_words
from taxoweave_shared.formats.tables.profile import is_heading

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
    "anglais": "en",
    "englisch": "en",
    "inglese": "en",
    "ingles": "en",
}
_TAG = re.compile(r"(.+)@([A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8})*)|(.+)[ _(:\[]([a-z]{2}-[A-Z]{2})\W?")
_DEPTH = "level|lvl|depth|tier|indent|livello|niveau|niva|nivel|ebene|stufe|taso|poziom|uroven"
_LEVEL = re.compile(
    rf"\b(?:{_DEPTH}|lev|lv|l|niv|n|category|cat) (0?\d)\b"
    r"|^((?:sub ?)+)(?:category|group|class|sector|topic|domain|family)\b"
)
_GROUP = (
    "(sub)?(categor(y|ies|ia|ie)|kategorie|groups?|grupp?[oe]?|groupe|class[e]?|klasse|sect[io]+n|"
    "sector|division|family|segment|chapter|domain|area|field|industry|discipline|theme|topic)"
)
# The first pattern that a name holds decides: `parent id` is a parent, not an id.
_ROLES = {
    "instance_of": "^instance of$",
    "related": "^(skos )?related( ids?| concepts?| terms?)?$",
    "language": "^lang(uage)?$",
    "depth": f"^(hierarch[a-z]* |code |class |tree )?({_DEPTH})( (number|no|id))?$",
    "other": "^(is|has) (?!a$|parent)|exclu[a-z]*|deprecated|obsolete|replaced|"
    "^child(ren)? count|narrower|children|date|status|"
    "type|count|scheme|order|sort|seq|created|modified|updated|version|unit of|url|link",
    "parent": "parents?|parent(id|code)|broader|padre|genitore|superclass|sub ?class of|is a|"
    "hypernym|pid|bt|ubergeordnet.*|oberbegriff|pai|superior",
    "alt_labels": "alt|alt(ernat[a-z]+)?labels?|alternat[a-z]+|synonyme?s?|sinonimi|sinonimos|"
    "alias(es)?|aka|also known as|hidden ?labels?|use[d]? for|other names",
    "definition": "definitions?|scope ?notes?|gloss|includes?|inclusions?( notes?)?|definizione|"
    "definicion|explanatory( notes?| texts?)?|(full|long|sup|explanatory) texts?",
    "description": "descriptions?|descr?|descriptor|descrizione|descripcion|descricao|"
    "beschreibung|omschrijving|beskrivning|beskrivelse|opis",
    "id": "id|uri|iri|identifier|key|uuid|guid|concept(uri|id)",
    "code": "[a-z]*codes?|notation|codice|codigo|cod|kode|kod|koodi|kood|schlussel",
    "path": "(full ?)?path|breadcrumbs?",
    "label": "labels?|pref ?label|preferred|names?|titles?|nome|titolo|denomina[a-z]+|etichetta|"
    "libelles?|lib|intitules?|nom|nombre|titulo|etiqueta|bezeichnung|benennung|titel|naam|navn|"
    "namn|nimi|nimike|nazwa|nazev|caption",
    "thing": "^(terms?|concepts?|category|categories|skills?|occupations?|topic|subject|child|"
    "text|word|class|item|node|keyword|product|role|job)$",
}
_PLAIN = re.compile(
    r"\b(skos|concept|term|node|item|unique|pref|preferred|category|class|\d)\b|\b(?:"
    + "|".join(_ROLES[role] for role in ("id", "label"))
    + r"|code)\b"
)


@dataclass(frozen=True)
class Column:
    role: str | None
    """`thing` names what the rows are, and `other` names something that has no role."""
    language: str = ""
    level: int | None = None
    """Its place among the columns that each hold one level."""
    sure: bool = False
    """Whether the name says no more than its role: `Parent ID` does, `Parent company` does not."""
    names_a_group: bool = False
    stem: str = ""
    """The name without its language."""


@lru_cache(maxsize=1024)
def column(name: str) -> Column:
    language = ""
    if len(name) > 80:
        return Column(None)
    if tagged := _TAG.fullmatch(name):
        name, language = tagged[1] or tagged[3], (tagged[2] or tagged[4]).lower()
    words = name_words(name)
    # `IT category` and `is a` start with a language's code by chance.
    ends = words[-1:] + words[:1] * _holds(" ".join(words[1:]), "label", "description")
    if not language and (found := [word for word in ends if word in _LANGUAGES]):
        language = _LANGUAGES[found[0]]
        words = [word for word in words if word != found[0]] or ["label"]
    text = " ".join(words)
    role = next((role for role in _ROLES if _holds(text, role)), None)
    if role == "other" and len(words) > 3 and _holds(words[0], "label"):
        role = "label"
    level = None
    if found_level := _LEVEL.search(text):
        level = int(found_level[1]) if found_level[1] else 1 + found_level[2].count("sub")
    rest = re.sub(rf"\b(?:{_ROLES[role]})\b", "", text) if role else text
    sure = bool(role) and level is None and not _PLAIN.sub("", rest).strip()
    grouping = bool(re.search(rf"\b{_GROUP}\b", text))
    if role in ("id", "code", "label"):
        sure = sure and not grouping and not re.search(r"\wcode", text)
    return Column(role, language, level, sure, grouping, text)


def is_known(name: str) -> bool:
    """A header's names are short, whereas a label may hold any word."""
    found = column(name)
    known = found.role not in (None, "other") or found.level is not None or found.names_a_group
    return known and len(name.split()) <= 5 and not is_heading(name)


def _holds(text: str, *roles: str) -> bool:
    return any(re.search(rf"\b(?:{_ROLES[role]})\b", text) for role in roles)
