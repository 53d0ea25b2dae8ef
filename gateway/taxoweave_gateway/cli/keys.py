import json
from typing import Annotated
from urllib.parse import quote

from typer import Argument, Option

from taxoweave_gateway.access.schemas import KeyRequest, Role
from taxoweave_gateway.cli.options import Url
from taxoweave_gateway.cli.session import connect


async def add_key(
    name: Annotated[str, Argument(help="Whose key it is. Votes carry this name.")],
    role: Annotated[Role, Option(help="What the key allows.")] = Role.REVIEWER,
    url: Url = None,
) -> None:
    """Make a key and print it. It cannot be shown again."""
    async with connect(url) as gateway:
        print((await gateway.post("/v1/keys", KeyRequest(name=name, role=role)))["key"])


async def list_keys(url: Url = None) -> None:
    """Print each key's id, user and role, as JSON Lines."""
    async with connect(url) as gateway:
        offset = 0
        while page := (await gateway.request("GET", f"/v1/keys?offset={offset}")).json()["items"]:
            print(*(json.dumps(key, ensure_ascii=False) for key in page), sep="\n")
            offset += len(page)


async def revoke_key(
    id: Annotated[str, Argument(help="As `list-keys` prints it.")], url: Url = None
) -> None:
    """Revoke a key, and with it the sessions that it opened."""
    async with connect(url) as gateway:
        await gateway.request("DELETE", f"/v1/keys/{quote(id, safe='')}")
