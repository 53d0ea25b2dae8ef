from typing import Annotated

from typer import Option

from taxoweave_gateway.alignment.schemas.alignments import AlignmentMethod, AlignmentRequest
from taxoweave_gateway.cli.grids import read_grid
from taxoweave_gateway.cli.options import (
    EncoderOption,
    GridOption,
    Out,
    SeedOption,
    TaxonomyArgument,
    Url,
    encoder_name,
    output_format,
)
from taxoweave_gateway.cli.session import connect
from taxoweave_shared.contracts.alignment.weta import Classifier
from taxoweave_shared.contracts.values import DEFAULT_ENCODER, DEFAULT_SEED
from taxoweave_shared.formats.names import MAPPING_FORMATS


async def align(
    source: TaxonomyArgument,
    target: TaxonomyArgument,
    out: Out,
    method: AlignmentMethod = "fused",
    level: Annotated[int | None, Option(help="Offer only this level of the target.")] = None,
    top: Annotated[int, Option(help="Suggestions for each source concept.")] = 5,
    encoder: EncoderOption = DEFAULT_ENCODER,
    known: Annotated[
        str | None, Option(help="Accepted and rejected mappings to learn from.")
    ] = None,
    classifier: Annotated[Classifier, Option(help="WETA's classifier.")] = "network",
    grid: GridOption = None,
    seed: SeedOption = DEFAULT_SEED,
    url: Url = None,
) -> None:
    """Rank the target's concepts for every concept of the source."""
    format = output_format(out, MAPPING_FORMATS)
    encoder = encoder_name(encoder, url)
    async with connect(
        url, f"taxoweave_alignment.operations.{method}", encoders=[encoder]
    ) as gateway:
        request = AlignmentRequest(
            source=await gateway.taxonomy(source),
            target=await gateway.taxonomy(target),
            method=method,
            level=level,
            top=top,
            encoder=encoder,
            known=await gateway.mappings(known) if known else [],
            classifier=classifier,
            grid=read_grid(grid) if grid else None,
            seed=seed,
        )
        await gateway.export(await gateway.run("/v1/alignments", request), out, format)
