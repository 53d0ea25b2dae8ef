from types import SimpleNamespace

import pytest

from taxoweave_gateway.crosswalks import requests, tasks
from taxoweave_gateway.crosswalks.inputs import Given
from taxoweave_gateway.crosswalks.schemas import RecodeOptions
from taxoweave_shared.formats.tables import read_table
from taxoweave_shared.model.mapping import Mapping


@pytest.fixture
def recode(tmp_path):
    """Converts a table's text by `(source, target, weight)` pairs. Gives its rows and the notes."""

    def saved(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    def run(text, pairs, source=None, sizes=None, records=None, name="t.csv", **options):
        options = RecodeOptions(**{"code_column": "code", "sum": ["n"]} | options)
        mappings = [Mapping(a, b, weight=next(iter(w), None)) for a, b, *w in pairs]
        request = requests.Recoding.taken_from(
            options,
            given=Given(mappings=mappings, taxonomies=(source and "source", None), names={}),
            out=tmp_path / "out.json",
            format="json",
            table=saved(name, text) if isinstance(text, str) else text,
            sizes=sizes and saved("sizes.csv", sizes),
            records=records and saved("records.csv", records),
            options=options,
        )
        work = SimpleNamespace(mappings=list, taxonomy=lambda id: source)
        notes = "\n".join(tasks.recode(request, work).notes)
        rows = [(row.pop("code"), row.pop("label"), row) for row in read_table(request.out)]
        return [" ".join([code or label, *rest.values()]) for code, label, rest in rows], notes

    return run
