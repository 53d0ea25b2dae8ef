import json

from taxoweave_gateway.cli.options import TaxonomyArgument, Url
from taxoweave_gateway.cli.session import connect


async def inspect(taxonomy: TaxonomyArgument, url: Url = None) -> None:
    """Print what a taxonomy holds, and what its import repaired or left out, as JSON."""
    async with connect(url) as gateway:
        entry = await gateway.stored("taxonomies", [taxonomy])
    del entry["created_at"]
    print(json.dumps(entry, indent=2, ensure_ascii=False))
