from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from taxoweave_gateway.cli.options import FieldOption, Out, TaxonomyArgument, Url, output_format
from taxoweave_gateway.cli.session import Session, connect, stderr
from taxoweave_gateway.schemas.similarity import (
    ExplanationRequest,
    MatrixRequest,
    NearestRequest,
    PairsRequest,
)
from taxoweave_shared.contracts.similarity import MOST_CELLS, MOST_PAIRS, Explanation, Measure
from taxoweave_shared.formats.tables import TABLE_FORMATS, read_table, write_table

MeasureOption = Annotated[Measure, Option(help="The measure of similarity.")]
Ids = Annotated[bool, Option("--ids", help="The terms are concepts' ids, not words.")]
Corpus = Annotated[
    list[str] | None,
    Option(help="Files, or a stored corpus, from which resnik, lin and jcn take their IC."),
]
Rows = list[Sequence[Any]]


async def similarity(
    taxonomy: TaxonomyArgument,
    pairs: Annotated[Path, Argument(help="A table with the columns word1 and word2.")],
    out: Out,
    measure: MeasureOption = "hss",
    matrix: Annotated[
        bool, Option("--matrix", help="Score every word1 against every word2, as a matrix.")
    ] = False,
    ids: Ids = False,
    corpus: Corpus = None,
    field: FieldOption = None,
    url: Url = None,
) -> None:
    """Score pairs of words by where they stand in a taxonomy."""
    format = output_format(out, TABLE_FORMATS)
    words = [(row["word1"], row["word2"]) for row in read_table(pairs, ("word1", "word2"))]
    async with connect(url) as gateway:
        how = await _measuring(gateway, taxonomy, measure, ids, corpus, field)
        header, *rows = await (_matrix if matrix else _pairs)(gateway, words, how)
    out.write_bytes(write_table(header, rows, format))
    if unknown := sum(row.count(None) for row in rows):
        stderr.print(f"Pairs without a score, as the taxonomy lacks a term: {unknown:,}")


async def nearest(
    taxonomy: TaxonomyArgument,
    term: Annotated[str, Argument(help="A word, or with --ids a concept's id.")],
    measure: MeasureOption = "hss",
    top: Annotated[int, Option(help="How many concepts to list.")] = 10,
    ids: Ids = False,
    corpus: Corpus = None,
    field: FieldOption = None,
    url: Url = None,
) -> None:
    """Print the concepts that are most similar to a word, as CSV."""
    async with connect(url) as gateway:
        how = await _measuring(gateway, taxonomy, measure, ids, corpus, field)
        request = NearestRequest(term=term, top=top, **how)
        found = (await gateway.post("/v1/similarity/nearest", request))["concepts"]
    header = "id", "label", "score"
    rows = ([concept[name] for name in header] for concept in found)
    print(write_table(header, rows, "csv").decode(), end="")


async def explain(
    taxonomy: TaxonomyArgument,
    word1: str,
    word2: str,
    measure: MeasureOption = "hss",
    ids: Ids = False,
    corpus: Corpus = None,
    field: FieldOption = None,
    url: Url = None,
) -> None:
    """Print why two words have their similarity, as JSON: senses, common ancestors, weights."""
    async with connect(url) as gateway:
        how = await _measuring(gateway, taxonomy, measure, ids, corpus, field)
        request = ExplanationRequest(pair=(word1, word2), **how)
        answer = await gateway.post("/v1/similarity/explanation", request)
    print(Explanation(**answer).model_dump_json(indent=2))


async def _measuring(
    gateway: Session,
    taxonomy: str,
    measure: Measure,
    ids: bool,
    corpus: list[str] | None,
    field: str | None,
) -> dict[str, Any]:
    if corpus and measure not in ("resnik", "lin", "jcn"):
        stderr.print(f"The corpus is not read: {measure} does not depend on one")
        corpus = None
    return {
        "taxonomy": await gateway.taxonomy(taxonomy),
        "measure": measure,
        "by": "ids" if ids else "words",
        "corpus": corpus and await gateway.corpus(corpus),
        "field": field,
    }


async def _pairs(gateway: Session, pairs: list[tuple[str, str]], how: dict[str, Any]) -> Rows:
    table: Rows = [("word1", "word2", "score")]
    for start in range(0, len(pairs), MOST_PAIRS):
        request = PairsRequest(pairs=pairs[start : start + MOST_PAIRS], **how)
        scores = (await gateway.post("/v1/similarity", request))["scores"]
        table += [(*pair, score) for pair, score in zip(request.pairs, scores, strict=True)]
    return table


async def _matrix(gateway: Session, pairs: list[tuple[str, str]], how: dict[str, Any]) -> Rows:
    rows, columns = ([*dict.fromkeys(p[side] for p in pairs if p[side])] for side in (0, 1))
    table: Rows = [("word1", *columns)]
    batch = max(MOST_CELLS // max(len(columns), MOST_CELLS // MOST_PAIRS), 1)
    for start in range(0, len(rows), batch):
        request = MatrixRequest(rows=rows[start : start + batch], columns=columns, **how)
        scores = (await gateway.post("/v1/similarity/matrix", request))["scores"]
        table += [(word, *row) for word, row in zip(request.rows, scores, strict=True)]
    return table
