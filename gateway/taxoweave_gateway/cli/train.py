from collections.abc import Sequence
from typing import Annotated

from typer import Option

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
from taxoweave_gateway.cli.reading import Given
from taxoweave_gateway.cli.session import connect, stderr
from taxoweave_gateway.embeddings.schemas.training import MODEL_FORMATS, Criterion, TrainingRequest
from taxoweave_gateway.runs.schemas import Member
from taxoweave_shared.contracts.embeddings.words import ModelSettings
from taxoweave_shared.contracts.similarity.scoring import Measure
from taxoweave_shared.contracts.values import DEFAULT_SEED
from taxoweave_shared.formats.tables import TABLE_FORMATS


async def train(
    taxonomy: TaxonomyArgument,
    corpus: CorpusArguments = [],  # noqa: B006
    *,
    out: Out,
    also: Annotated[
        list[str] | None, Option(help="Another taxonomy that the model should follow.")
    ] = None,
    field: FieldOption = None,
    grid: GridOption = None,
    criterion: Annotated[
        Criterion, Option(help="What models are ranked by. TaxoVec as published is `correlation`.")
    ] = "retrieval",
    measure: Annotated[
        Measure, Option(help="The similarity that cosines are correlated with.")
    ] = "hss",
    halving: Annotated[bool, Option(help="Thin out a large grid in short trials.")] = True,
    keep_all: Annotated[
        bool, Option("--keep-all", help="Train every member in full and store it.")
    ] = False,
    name: Annotated[
        str | None, Option(help="What the model is stored as. By default, the name of --out.")
    ] = None,
    seed: SeedOption = DEFAULT_SEED,
    url: Url = None,
) -> None:
    """Train word models, and keep the one that best follows the taxonomy.

    Without a corpus, they learn from the taxonomy's labels and descriptions.

    A table gets the leaderboard, and a .vec, .txt, .bin, .glove.txt or .fasttext.bin the model.
    """
    format = output_format(out, (*MODEL_FORMATS, *TABLE_FORMATS))
    members = read_grid(grid) if grid else None
    language = taxonomy.options.get("language") if isinstance(taxonomy, Given) else None
    async with connect(url, "taxoweave_embeddings.trainers.gensim") as gateway:
        request = TrainingRequest(
            taxonomy=await gateway.taxonomy(taxonomy),
            also=[await gateway.taxonomy(each, language=language) for each in also or ()],
            corpus=await gateway.corpus(corpus) if corpus else None,
            field=field,
            grid=members,
            criterion=criterion,
            measure=measure,
            halving=halving,
            keep_all=keep_all,
            name=name or out.name[: -len(format) - 1][:190] or None,
            seed=seed,
        )
        run = await gateway.run("/v1/trainings", request)
        await gateway.export(run, out, format)
    _print_leaderboard(run.result.leaderboard if run.result else [])
    stderr.print(f"The first is stored as {request.name or run.id}")


def _print_leaderboard(members: Sequence[Member]) -> None:
    varied = [
        name
        for name in ModelSettings.model_fields
        if len({getattr(member.settings, name) for member in members}) > 1
    ]
    for member in members:
        score = "    -" if member.score is None else f"{member.score:.3f}"
        settings = (f"{name}={getattr(member.settings, name)}" for name in varied or ["algorithm"])
        remark = member.error or (member.share < 1 and f"stopped at {member.share:.0%}")
        stderr.print(f"{score}  {' '.join(settings)}{f'  ({remark})' if remark else ''}")
