from typing import Annotated, Literal

from typer import Argument, Option

from taxoweave_shared.platform.settings import Settings

Role = Literal["all", "gateway", "similarity", "embeddings", "enrichment", "alignment"]


async def serve(
    service: Annotated[Role, Argument(help="What to host.")] = "all",
    host: Annotated[str, Option(help="Any address but loopback needs credentials.")] = "127.0.0.1",
    port: Annotated[int, Option(min=1, max=65535)] = 8000,
) -> None:
    """Serve the whole system in one process, or one part of it."""
    from taxoweave_gateway import launcher

    await launcher.serve(service, host, port, Settings())
