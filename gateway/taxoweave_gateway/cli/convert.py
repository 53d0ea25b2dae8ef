from typing import Annotated
from urllib.parse import quote

from typer import Option

from taxoweave_gateway.cli.options import Out, TaxonomyArguments, Url, output_format
from taxoweave_gateway.cli.session import connect
from taxoweave_shared.formats.names import MAPPING_FORMATS, TAXONOMY_FORMATS


async def convert(
    taxonomy: TaxonomyArguments,
    out: Out,
    mappings: Annotated[
        bool, Option("--mappings", help="The file holds mappings, not a taxonomy.")
    ] = False,
    url: Url = None,
) -> None:
    """Write a taxonomy as a table, as SKOS (.ttl, .rdf) or as JSON."""
    format = output_format(out, MAPPING_FORMATS if mappings else TAXONOMY_FORMATS)
    collection = "mappings" if mappings else "taxonomies"
    async with connect(url) as gateway:
        stored = quote(await gateway.noted(collection, taxonomy), safe="")
        path = f"/v1/{collection}/{stored}/export"
        out.write_bytes((await gateway.request("GET", path, params={"format": format})).content)
