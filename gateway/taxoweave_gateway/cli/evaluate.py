import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from taxoweave_gateway.cli.options import Url
from taxoweave_gateway.cli.session import connect


async def evaluate(
    suggestions: Annotated[Path, Argument(help="What `align` wrote, or any tool's mappings.")],
    gold: Annotated[Path, Argument(help="The right pairs, in any mapping format.")],
    target: Annotated[str | None, Option(help="The target taxonomy, which wMRR needs.")] = None,
    top: Annotated[int, Option(help="The suggestions to count for each source.")] = 5,
    url: Url = None,
) -> None:
    """Print as JSON how well suggestions agree with a gold mapping: top-n accuracy and MRR."""
    paths = {"suggestions": suggestions, "gold": gold}
    files = {field: (path.name, path.read_bytes()) for field, path in paths.items()}
    async with connect(url) as gateway:
        form = {"top": top, **({"target": await gateway.taxonomy(target)} if target else {})}
        answer = await gateway.request("POST", "/v1/accuracy", files=files, data=form)
    # As bytes, because JSON is UTF-8 whatever the locale.
    echo(json.dumps(answer.json(), indent=2, ensure_ascii=False).encode())
