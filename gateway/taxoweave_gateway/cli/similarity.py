from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from taxoweave_gateway.cli.options import FieldOption, Out, TaxonomyArgument, Url, output_format
from taxoweave_gateway.cli.session import Session, connect, stderr
from taxoweave_gateway.similarity.schemas import (
    ExplanationRequest,
    MatrixRequest,
    NearestRequest,
    PairsRequest,
)
from taxoweave_shared.contracts.embeddings.senses import ConceptMethod
from taxoweave_shared.contracts.similarity.scoring import (
    MOST_CELLS,
    MOST_CONTEXTS,
    MOST_PAIRS,
    AnyMeasure,
    ContextMeasure,
    Explanation,
    Measure,
)
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.tables import TABLE_FORMATS, read_table, write_table

MeasureOption = Annotated[AnyMeasure, Option(help="The measure of similarity.")]
Ids = Annotated[bool, Option("--ids", help="The terms are concepts' ids, not words.")]
Corpus = Annotated[
    list[str] | None,
    Option(help="Files, or a stored corpus, from which resnik, lin and jcn take their IC."),
]
VectorsOption = Annotated[
    str | None,
    Option(help="Word vectors or a stored model, for hybrid, maxsim, avgsim, maxsimc and avgsimc."),
]
SensesOption = Annotated[ConceptMethod, Option(help="How a concept gets its vector.")]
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
    vectors: VectorsOption = None,
    senses: SensesOption = "deconf",
    url: Url = None,
) -> None:
    """Score pairs of words by where they stand in a taxonomy.

    For maxsimc and avgsimc, the table also has the columns context1 and context2.
    """
    format = output_format(out, TABLE_FORMATS)
    contextual = measure in get_args(ContextMeasure)
    columns = ("word1", "word2", "context1", "context2")[: 4 if contextual else 2]
    words = [tuple(row[name] for name in columns) for row in read_table(pairs, columns)]
    async with connect(url) as gateway:
        how = await _measuring(gateway, taxonomy, measure, ids, corpus, field, vectors, senses)
        header, *rows = await (_matrix if matrix else _pairs)(gateway, words, how)
    out.write_bytes(write_table(header, rows, format))
    if unknown := sum(row.count(None) for row in rows):
        stderr.print(f"Pairs without a score, as a term is unknown: {unknown:,}")


async def nearest(
    taxonomy: TaxonomyArgument,
    term: Annotated[str, Argument(help="A word, or with --ids a concept's id.")],
    measure: MeasureOption = "hss",
    top: Annotated[int, Option(help="How many concepts to list.")] = 10,
    ids: Ids = False,
    corpus: Corpus = None,
    field: FieldOption = None,
    vectors: VectorsOption = None,
    senses: SensesOption = "deconf",
    url: Url = None,
) -> None:
    """Print the concepts that are most similar to a word, as CSV."""
    async with connect(url) as gateway:
        how = await _measuring(gateway, taxonomy, measure, ids, corpus, field, vectors, senses)
        request = NearestRequest(term=term, top=top, **how)
        print_concepts(await gateway.post("/v1/similarity/nearest", request))


async def explain(
    taxonomy: TaxonomyArgument,
    word1: str,
    word2: str,
    measure: MeasureOption = "hss",
    ids: Ids = False,
    corpus: Corpus = None,
    field: FieldOption = None,
    vectors: VectorsOption = None,
    senses: SensesOption = "deconf",
    url: Url = None,
) -> None:
    """Print why two words have their similarity, as JSON: senses, common ancestors, weights."""
    async with connect(url) as gateway:
        how = await _measuring(gateway, taxonomy, measure, ids, corpus, field, vectors, senses)
        request = ExplanationRequest(pair=(word1, word2), **how)
        answer = await gateway.post("/v1/similarity/explanation", request)
    print(Explanation(**answer).model_dump_json(indent=2))


def print_concepts(answer: dict[str, Any]) -> None:
    header = "id", "label", "score"
    rows = ([concept[name] for name in header] for concept in answer["concepts"])
    print(write_table(header, rows, "csv").decode(), end="")


async def _measuring(
    gateway: Session,
    taxonomy: str,
    measure: AnyMeasure,
    ids: bool,
    corpus: list[str] | None,
    field: str | None,
    vectors: str | None,
    senses: ConceptMethod,
) -> dict[str, Any]:
    if measure not in get_args(Measure) and not vectors:
        raise InvalidInput(f"{measure} needs --vectors: word vectors, or a stored model's name")
    if measure in get_args(Measure) and vectors:
        stderr.print(f"The vectors are not read: {measure} does not depend on any")
        vectors = None
    if corpus and measure not in ("resnik", "lin", "jcn"):
        stderr.print(f"The corpus is not read: {measure} does not depend on one")
        corpus = None
    return {
        "taxonomy": await gateway.taxonomy(taxonomy),
        "measure": measure,
        "by": "ids" if ids else "words",
        "corpus": corpus and await gateway.corpus(corpus),
        "field": field,
        "vectors": vectors and await gateway.model(vectors),
        "senses": senses,
    }


async def _pairs(gateway: Session, pairs: list[tuple[str, ...]], how: dict[str, Any]) -> Rows:
    table: Rows = [("word1", "word2", "score")]
    contextual = how["measure"] in get_args(ContextMeasure)
    most = MOST_CONTEXTS if contextual else MOST_PAIRS
    for start in range(0, len(pairs), most):
        batch = pairs[start : start + most]
        contexts = [row[2:] for row in batch] if contextual else None
        request = PairsRequest(pairs=[row[:2] for row in batch], contexts=contexts, **how)
        scores = (await gateway.post("/v1/similarity", request))["scores"]
        table += [(*pair, score) for pair, score in zip(request.pairs, scores, strict=True)]
    return table


async def _matrix(gateway: Session, pairs: list[tuple[str, ...]], how: dict[str, Any]) -> Rows:
    rows, columns = ([*dict.fromkeys(p[side] for p in pairs if p[side])] for side in (0, 1))
    table: Rows = [("word1", *columns)]
    batch = max(MOST_CELLS // max(len(columns), MOST_CELLS // MOST_PAIRS), 1)
    for start in range(0, len(rows), batch):
        request = MatrixRequest(rows=rows[start : start + batch], columns=columns, **how)
        scores = (await gateway.post("/v1/similarity/matrix", request))["scores"]
        table += [(word, *row) for word, row in zip(request.rows, scores, strict=True)]
    return table
