import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option

from taxoweave_gateway.cli.options import (
    EncoderOption,
    FieldOption,
    Out,
    TaxonomyArgument,
    Url,
    encoder_name,
    output_format,
)
from taxoweave_gateway.cli.session import connect
from taxoweave_gateway.linking.schemas import LinkRequest
from taxoweave_shared.contracts.enrichment.linking import MOST_CHARACTERS, MOST_TEXTS, Links
from taxoweave_shared.contracts.values import DEFAULT_ENCODER
from taxoweave_shared.formats.tables import TABLE_FORMATS, write_table

COLUMNS = "document", "start", "end", "text", "rank", "concept_id", "concept_label", "confidence"
# As much as fits: up to the text's end, or else to a sentence's, or else to a word's.
_PIECE = re.compile(
    rf"(?s).{{1,{MOST_CHARACTERS}}}\Z"
    rf"|.{{0,{MOST_CHARACTERS - 2}}}(?:[.!?]\s|\n)"
    rf"|.{{1,{MOST_CHARACTERS - 1}}}\s"
    rf"|.{{{MOST_CHARACTERS}}}"
)


class _Piece(NamedTuple):
    document: int
    start: int
    text: str


async def link(
    taxonomy: TaxonomyArgument,
    texts: Annotated[list[Path], Argument(help="Files of documents, as for a corpus.")],
    out: Out,
    field: FieldOption = None,
    top: Annotated[int, Option(help="How many of each term's concepts to list.")] = 1,
    encoder: EncoderOption = DEFAULT_ENCODER,
    url: Url = None,
) -> None:
    """Find a taxonomy's terms in documents, and choose each one's concept by its context."""
    format = output_format(out, TABLE_FORMATS)
    documents = _read(texts, field)
    encoder, rows = encoder_name(encoder, url), []
    async with connect(url, encoders=[encoder]) as gateway:
        how = {"taxonomy": await gateway.taxonomy(taxonomy), "encoder": encoder, "top": top}
        for batch in _batches(documents):
            request = LinkRequest(texts=[piece.text for piece in batch], **how)
            answer = Links(**await gateway.post("/v1/links", request))
            rows += [
                (
                    *(piece.document, piece.start + found.start, piece.start + found.end),
                    *(found.text, rank, concept.id, concept.label, concept.confidence),
                )
                for piece, links in zip(batch, answer.links, strict=True)
                for found in links
                for rank, concept in enumerate(found.concepts, 1)
            ]
    out.write_bytes(write_table(COLUMNS, rows, format))


def _read(paths: list[Path], field: str | None) -> list[str]:
    from taxoweave_shared.formats.corpora import read_documents
    from taxoweave_shared.formats.options import CorpusOptions
    from taxoweave_shared.platform.store.corpora import text_field_of

    documents = list(read_documents(paths, CorpusOptions(text_field=field)))
    sizes: Counter[str] = Counter()
    for document in documents:
        sizes.update({name: len(text) for name, text in document.items()})
    name = text_field_of(sizes, field)
    return [document.get(name, "") for document in documents]


def _batches(documents: Iterable[str]) -> Iterator[list[_Piece]]:
    batch: list[_Piece] = []
    size = 0
    for number, document in enumerate(documents, 1):
        for piece in _PIECE.finditer(document):
            if size + len(piece[0]) > MOST_CHARACTERS or len(batch) == MOST_TEXTS:
                yield batch
                batch, size = [], 0
            batch.append(_Piece(number, piece.start(), piece[0]))
            size += len(piece[0])
    yield batch
