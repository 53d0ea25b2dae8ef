"""The small page about a concept that OpenRefine shows, whatever characters its id has.

OpenRefine puts an id into the address without escaping `#`, `+` or `&`. The browser keeps what
follows a `#` to itself, so the page holds every concept that may be meant, and a style shows the
one that the fragment names. A script could not: the page is in a sandbox.
"""

from collections.abc import Sequence
from html import escape

from taxoweave_shared.errors import NotFound
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.platform.allowance import Allowance

_STYLE = (
    "body { font: 13px/1.4 sans-serif }"
    " section[id], body:has(:target) section { display: none }"
    " body section:target:target { display: block }"
)


def preview(taxonomy: Taxonomy, spellings: Sequence[str]) -> str:
    """Return the page for the first of an id's `spellings` that fits a concept."""
    for id in spellings:
        meant = [each for each in taxonomy.position if each == id or each.startswith(f"{id}#")]
        if meant:
            sections = (_section(taxonomy, each, each[len(id) + 1 :]) for each in meant)
            title = taxonomy[taxonomy.position[meant[0]]].label if len(meant) == 1 else id
            return (
                f'<!doctype html><meta charset="utf-8"><title>{escape(title)}</title>'
                f"<style>{_STYLE}</style><body>{''.join(Allowance().take(sections))}"
            )
    raise NotFound(f"the taxonomy has no concept with the id {spellings[0]!r}")


def _section(taxonomy: Taxonomy, id: str, fragment: str) -> str:
    concept = taxonomy[at := taxonomy.position[id]]
    above = " › ".join(taxonomy[each].label for each in taxonomy.path(at)[:-1])
    others = "; ".join(label.text for label in concept.labels[1:] if not label.hidden)
    lines = [above, concept.description, others and f"Also: {others}", concept.code or id]
    anchor = f' id="{escape(fragment)}"' if fragment else ""
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
    return f"<section{anchor}><strong>{escape(concept.label)}</strong>{paragraphs}</section>"
