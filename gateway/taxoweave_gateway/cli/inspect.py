import json

from typer import echo

from taxoweave_gateway.cli.options import TaxonomyArguments, Url
from taxoweave_gateway.cli.session import connect


async def inspect(taxonomy: TaxonomyArguments, url: Url = None) -> None:
    """Print as JSON what a taxonomy holds, what its import repaired or left out, and its flaws."""
    async with connect(url) as gateway:
        entry = await gateway.stored("taxonomies", taxonomy)
        quality = await gateway.request("GET", f"/v1/taxonomies/{entry['id']}/quality")
    del entry["created_at"]
    # As bytes, because JSON is UTF-8 whatever the locale.
    echo(json.dumps(entry | {"quality": quality.json()}, indent=2, ensure_ascii=False).encode())
