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
from taxoweave_gateway.cli.session import connect
from taxoweave_gateway.schemas.enrichment import EnrichmentMethod, EnrichmentRequest
from taxoweave_shared.contracts.values import DEFAULT_SEED
from taxoweave_shared.formats.tables import TABLE_FORMATS


async def enrich(
    taxonomy: TaxonomyArgument,
    corpus: CorpusArguments,
    out: Out,
    method: EnrichmentMethod = "nee",
    field: FieldOption = None,
    limit: Annotated[int, Option(help="The most terms to propose.")] = 1000,
    grid: GridOption = None,
    seed: SeedOption = DEFAULT_SEED,
    url: Url = None,
) -> None:
    """Find the terms of a corpus that a taxonomy lacks, and where they belong."""
    format = output_format(out, TABLE_FORMATS)
    async with connect(url) as gateway:
        request = EnrichmentRequest(
            taxonomy=await gateway.taxonomy(taxonomy),
            corpus=await gateway.corpus(corpus),
            method=method,
            field=field,
            limit=limit,
            grid=read_grid(grid) if grid else None,
            seed=seed,
        )
        await gateway.export(await gateway.run("/v1/enrichments", request), out, format)
