"""A concept's texts in one tidy order, whichever format they came from."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from taxoweave_shared.model.taxonomy import Description, Label, Note

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u2060\ufeff\ufffe\uffff]")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def tidy(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def name_from_id(identifier: str) -> str:
    """`http://cmt#ProgramCommittee` is named `Program Committee`."""
    if "://" not in identifier:
        return tidy(identifier) or "?"
    local = unquote(re.split("[/#]", identifier.rstrip("/#"))[-1])
    return tidy(_WORD_START.sub(" ", local).replace("_", " ")) or identifier


def primary(language: str) -> str:
    return language.replace("_", "-").partition("-")[0].lower()


def arrange(labels: Iterable[Label]) -> tuple[Label, ...]:
    """Tidied and without repeats. The first preferred label's language leads, others follow in
    alphabetical order, and each has at most one preferred label, which comes first.
    """
    languages: dict[str, dict[str, Label]] = {}
    for label in sorted(labels, key=lambda label: (not label.preferred) + label.hidden):
        if text := tidy(label.text):
            preferred = not languages or (label.preferred and label.language not in languages)
            if text != label.text or preferred != label.preferred:
                hidden = label.hidden and not preferred
                label = replace(label, text=text, preferred=preferred, hidden=hidden)
            languages.setdefault(label.language, {}).setdefault(text, label)
    order = list(languages)
    order[1:] = sorted(order[1:])
    return tuple([label for language in order for label in languages[language].values()])


def tidy_notes(notes: Iterable[Note]) -> tuple[Note, ...]:
    """Without empty ones and repeats, and in one order whichever format they came from."""
    tidied = {replace(note, text=text): None for note in notes if (text := tidy(note.text))}
    return tuple(sorted(tidied, key=lambda note: (note.kind, note.language)))


def gather(descriptions: Sequence[Description], leading: str) -> tuple[Description, ...]:
    """One description for each language."""
    if len(descriptions) == 1 and (text := tidy(descriptions[0].text)):
        return (Description(text, descriptions[0].language),)
    languages: dict[str, list[str]] = {}
    for description in descriptions:
        if text := tidy(description.text):
            known = languages.setdefault(description.language, [])
            if not any(text in other for other in known):
                known.append(text)
    order = sorted(languages, key=lambda language: (language != leading, language))
    return tuple([Description(" ".join(languages[language]), language) for language in order])
