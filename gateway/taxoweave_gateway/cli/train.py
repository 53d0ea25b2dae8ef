from taxoweave_gateway.cli.grids import read_grid
from taxoweave_gateway.cli.options import (
    CorpusArguments,
    FieldOption,
    GridOption,
    Out,
    SeedOption,
    TaxonomyArgument,
    Url,
    output_format,
)
from taxoweave_gateway.cli.session import connect, stderr
from taxoweave_gateway.schemas.training import MODEL_FORMATS, TrainingRequest
from taxoweave_shared.contracts.values import DEFAULT_SEED
from taxoweave_shared.formats.tables import TABLE_FORMATS


async def train(
    taxonomy: TaxonomyArgument,
    corpus: CorpusArguments,
    out: Out,
    field: FieldOption = None,
    grid: GridOption = None,
    seed: SeedOption = DEFAULT_SEED,
    url: Url = None,
) -> None:
    """Train word models, and write the one that best follows the taxonomy.

    A .vec, .txt or .bin file gets the vectors in word2vec's format, and a table the leaderboard.
    """
    format = output_format(out, (*MODEL_FORMATS, *TABLE_FORMATS))
    async with connect(url) as gateway:
        request = TrainingRequest(
            taxonomy=await gateway.taxonomy(taxonomy),
            corpus=await gateway.corpus(corpus),
            field=field,
            grid=read_grid(grid) if grid else None,
            seed=seed,
        )
        run = await gateway.run("/v1/trainings", request)
        await gateway.export(run, out, format)
    for member in run.result.leaderboard if run.result else ():
        rating = "no rating" if member.correlation is None else f"r = {member.correlation:.3f}"
        stderr.print(f"{member.error or rating}: {member.settings}")
