from typing import Annotated

from typer import Option

from taxoweave_gateway.cli.grids import read_grid
from taxoweave_gateway.cli.options import (
    CorpusArguments,
    EncoderOption,
    FieldOption,
    GridOption,
    Out,
    SeedOption,
    TaxonomyArgument,
    Url,
    encoder_name,
    output_format,
)
from taxoweave_gateway.cli.session import connect
from taxoweave_gateway.enrichment.schemas import (
    EnrichmentMethod,
    EnrichmentRequest,
    PlacementRequest,
    TermOrder,
)
from taxoweave_shared.contracts.values import DEFAULT_ENCODER, DEFAULT_SEED
from taxoweave_shared.formats.names import MAPPING_FORMATS, TABLE_FORMATS


async def enrich(
    taxonomy: TaxonomyArgument,
    corpus: CorpusArguments,
    out: Out,
    method: EnrichmentMethod = "mined",
    field: FieldOption = None,
    limit: Annotated[int, Option(help="The most terms to propose.")] = 1000,
    sort: Annotated[TermOrder, Option(help="The order in which to list them.")] = "score",
    word: Annotated[str | None, Option(help="Start from this word or phrase.")] = None,
    branch: Annotated[
        str | None, Option(help="Start from this concept (id, code or label) and those below it.")
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(help="A term not to propose, in any variant. May be repeated.")
    ] = None,
    skills: Annotated[
        str | None, Option(help="A taxonomy of skills, to compare each term with its concepts.")
    ] = None,
    skills_field: Annotated[
        str | None, Option(help="The field that names skills. By default, the longest.")
    ] = None,
    encoder: EncoderOption = DEFAULT_ENCODER,
    grid: GridOption = None,
    seed: SeedOption = DEFAULT_SEED,
    url: Url = None,
) -> None:
    """Find the terms of a corpus that a taxonomy lacks, and where they belong."""
    format = output_format(out, TABLE_FORMATS)
    encoder = encoder_name(encoder, url)
    async with connect(url, encoders=[encoder]) as gateway:
        request = EnrichmentRequest(
            taxonomy=await gateway.taxonomy(taxonomy),
            corpus=await gateway.corpus(corpus),
            method=method,
            field=field,
            limit=limit,
            sort=sort,
            word=word,
            branch=branch,
            exclude=exclude or [],
            skills=await gateway.taxonomy(skills) if skills else None,
            skills_field=skills_field,
            encoder=encoder,
            grid=read_grid(grid) if grid else None,
            seed=seed,
        )
        await gateway.export(await gateway.run("/v1/enrichments", request), out, format)


async def place(
    taxonomy: TaxonomyArgument,
    terms: TaxonomyArgument,
    out: Out,
    top: Annotated[int, Option(help="Parents to suggest for each term.")] = 5,
    encoder: EncoderOption = DEFAULT_ENCODER,
    url: Url = None,
) -> None:
    """Suggest parents for terms: a list, one a line, or a table with their definitions."""
    format = output_format(out, MAPPING_FORMATS)
    encoder = encoder_name(encoder, url)
    async with connect(url, encoders=[encoder]) as gateway:
        request = PlacementRequest(
            taxonomy=await gateway.taxonomy(taxonomy),
            terms=await gateway.taxonomy(terms),
            top=top,
            encoder=encoder,
        )
        await gateway.export(await gateway.run("/v1/placements", request), out, format)
