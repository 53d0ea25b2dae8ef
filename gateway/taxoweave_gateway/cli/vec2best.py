from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

from typer import Argument, Option

from taxoweave_gateway.cli.options import Out, SeedOption, Url, output_format
from taxoweave_gateway.cli.session import Session, connect, stderr
from taxoweave_gateway.embeddings.schemas.vec2best import Evaluation, EvaluationRequest
from taxoweave_shared.contracts.values import DEFAULT_SEED
from taxoweave_shared.formats.files import walk
from taxoweave_shared.formats.tables import TABLE_FORMATS


async def vec2best(
    models: Annotated[list[str], Argument(help="Files of word vectors, or stored models' names.")],
    benchmarks: Annotated[
        list[str], Option(help="A file, a folder or a zip; may be repeated. Or a stored name.")
    ],
    out: Out,
    alpha: Annotated[
        float, Option(min=0, max=1, help="The weight of PCE min, against PCE max, in the blend.")
    ] = 0.5,
    ignore_case: Annotated[
        bool, Option("--ignore-case", help="Lower-case the questions and every model.")
    ] = False,
    seed: SeedOption = DEFAULT_SEED,
    url: Url = None,
) -> None:
    """Rate word vectors on benchmark files, and rank them by PCE."""
    format = output_format(out, TABLE_FORMATS)
    async with connect(url) as gateway:
        request = EvaluationRequest(
            benchmarks=await _store(gateway, benchmarks),
            models={given: await gateway.model(given) for given in models},
            alpha=alpha,
            ignore_case=ignore_case,
            seed=seed,
        )
        run = await gateway.run("/v1/evaluations", request)
        await gateway.export(run, out, format)
        answer = await gateway.request("GET", f"/v1/runs/{run.id}/evaluation")
    report = Evaluation.model_validate_json(answer.content)
    for model in report.models:
        if figures := ", ".join(f"{name} {value:.2f}" for name, value in model.pce.items()):
            stderr.print(f"PCE {figures}: {model.name}")
    if shares := ", ".join(f"{name} {v:.0%}" for name, v in report.explained_variance.items()):
        stderr.print(f"Explained variance: {shares}")


async def _store(gateway: Session, given: list[str]) -> str:
    with TemporaryDirectory() as folder:
        files = [
            _zipped(Path(name).resolve(), Path(folder, str(at))) if Path(name).is_dir() else name
            for at, name in enumerate(given)
        ]
        entry = await gateway.stored("benchmarks", files)
    for note in entry["notes"]:
        stderr.print(f"{entry['name']}: {note}")
    return str(entry["id"])


def _zipped(folder: Path, into: Path) -> str:
    """An upload has no folders, and they are what tells one set of outliers from another."""
    into.mkdir()
    with ZipFile(
        into / f"{folder.name}.zip", "w", ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for name, path in walk(folder):
            archive.write(path, f"{folder.name.lstrip('.')}/{name}")
    return str(archive.filename)
