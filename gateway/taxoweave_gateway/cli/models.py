import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from taxoweave_gateway.cli.options import Url, output_format
from taxoweave_gateway.cli.session import connect, stderr
from taxoweave_gateway.embeddings.schemas.training import MODEL_FORMATS
from taxoweave_shared.contracts.embeddings.words import FindNeighbours
from taxoweave_shared.formats.tables import TABLE_FORMATS, write_table

ModelArgument = Annotated[
    str, Argument(help="A file of word vectors, or the name of a stored model.")
]


async def models(url: Url = None) -> None:
    """List the stored word models, newest first."""
    entries: list[dict[str, Any]] = []
    async with connect(url) as gateway:
        while page := (
            await gateway.request("GET", "/v1/models", params={"offset": len(entries)})
        ).json()["items"]:
            entries += page
    header = "name", "words", "dimensions", "subwords", "id"
    rows = ([entry[column] for column in header] for entry in entries)
    print(write_table(header, rows, "tsv").decode("utf-8-sig"), end="")


async def model(
    model: ModelArgument,
    name: Annotated[
        str | None, Option(help="What a file is stored as. By default, its name.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="Write it as .vec, .txt, .bin, .glove.txt or .fasttext.bin.")
    ] = None,
    url: Url = None,
) -> None:
    """Import a word model, print what it holds as JSON, or export it."""
    format = out and output_format(out, MODEL_FORMATS)
    async with connect(url) as gateway:
        entry = await gateway.stored("models", [model], name=name)
        if out:
            path = f"/v1/models/{entry['id']}/export"
            out.write_bytes((await gateway.request("GET", path, params={"format": format})).content)
    print(json.dumps(entry, indent=2, ensure_ascii=False))


async def neighbours(
    model: ModelArgument,
    texts: Annotated[list[str], Argument(help="Words or phrases.")],
    top: Annotated[int, Option(help="How many neighbours each one gets.")] = 10,
    exact: Annotated[
        bool, Option("--exact", help="Search all of a large vocabulary, not its index.")
    ] = False,
    out: Annotated[Path | None, Option(help="A table. By default, they are printed.")] = None,
    url: Url = None,
) -> None:
    """Find the words of a model that are nearest to each text."""
    format = output_format(out, TABLE_FORMATS) if out else "tsv"
    async with connect(url) as gateway:
        request = FindNeighbours(
            model=await gateway.model(model), texts=texts, top=top, exact=exact
        )
        lists = (await gateway.post("/v1/neighbours", request))["neighbours"]
    rows = []
    for text, found in zip(texts, lists, strict=True):
        if not found:
            stderr.print(f"The model knows nothing of {text!r}")
        rows += [
            (text, rank, each["word"], round(each["cosine"], 4), each["count"])
            for rank, each in enumerate(found, 1)
        ]
    table = write_table(("text", "rank", "word", "cosine", "count"), rows, format)
    if out:
        out.write_bytes(table)
    else:
        print(table.decode("utf-8-sig"), end="")
