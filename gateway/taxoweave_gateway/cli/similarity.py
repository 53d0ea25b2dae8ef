from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from taxoweave_gateway.cli.options import Out, TaxonomyArgument, Url, output_format
from taxoweave_gateway.cli.session import connect
from taxoweave_shared.contracts.similarity import ScorePairs
from taxoweave_shared.formats.tables import TABLE_FORMATS, read_table, write_table

_BATCH = 100_000


async def similarity(
    taxonomy: TaxonomyArgument,
    pairs: Annotated[Path, Argument(help="A table with the columns word1 and word2.")],
    out: Out,
    measure: Annotated[str, Option(help="The measure of similarity.")] = "hss",
    url: Url = None,
) -> None:
    """Score pairs of words by where they stand in a taxonomy."""
    format = output_format(out, TABLE_FORMATS)
    words = [(row["word1"], row["word2"]) for row in read_table(pairs, ("word1", "word2"))]
    scores = []
    async with connect(url) as gateway:
        stored = await gateway.taxonomy(taxonomy)
        for start in range(0, len(words), _BATCH):
            request = ScorePairs(taxonomy=stored, measure=measure, pairs=words[start:][:_BATCH])
            scores += (await gateway.post("/v1/similarity", request))["scores"]
    rows = ((*pair, score) for pair, score in zip(words, scores, strict=True))
    out.write_bytes(write_table(("word1", "word2", "score"), rows, format))
