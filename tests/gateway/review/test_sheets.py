import os
import re
import shutil
import subprocess

import pytest

from taxoweave_shared.formats.tables import read_table, write_table
from tests import reviews
from tests.reviews import decisions, statuses, vote

NACE = f"{reviews.TARGET}68.1,,real estate,\n68.10,68.1,buying and selling,\n01.12,,rice,\n"
# `FormulaLocal` takes a text as Calc takes what is typed into the cell.
MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">Sub Main
  book = StarDesktop.loadComponentFromURL("{url}", "_blank", 0, Array())
  {typing}
  book.store()
  book.close(True)
End Sub</script:module>"""


@pytest.fixture
def run(server):
    return reviews.alignment(server, target=NACE)


@pytest.fixture
def send(api, run, tmp_path):
    """Uploads bob's copy of the sheet, with changes to the row that offers `cook` for `b`."""

    def upload(path="", format="xlsx", **cells):
        (blank := tmp_path / "blank.xlsx").write_bytes(api.get(f"{run}/votes/sheet").content)
        row = next(row for row in read_table(blank) if row["source_id"] == "b") | cells
        file = f"r.{format}", write_table(list(row), [list(row.values())], format)
        return api.post(f"{run}/votes/sheet{path}", files={"file": file}, data={"reviewer": "bob"})

    return upload


def type_in_calc(workbook, cells):
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed")
    profile = workbook.with_name("profile")
    office = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=120)
    typing = "\n".join(
        f'book.Sheets(0).getCellRangeByName("{cell}").FormulaLocal = "{text}"'
        for cell, text in cells.items()
    )
    macro = MACRO.format(url=workbook.as_uri(), typing=typing)
    (profile / "user/basic/Standard/Module1.xba").write_text(macro)
    subprocess.run([*office, "macro:///Standard.Module1.Main"], check=True, timeout=120)


def test_codes_that_are_typed_in_libreoffice_keep_their_zeros(api, run, tmp_path):
    (file := tmp_path / "review.xlsx").write_bytes(api.get(f"{run}/votes/sheet").content)
    changed = {"E2": "68.10", "J2": "accept"}
    added = {"A10": "c", "E10": "01.12", "J10": "yes"}
    type_in_calc(file, changed | added | {"H2": "68.10"})
    assert next(read_table(file))["confidence"] == "68.1", "a number's cell does lose the zero"
    api.ok("POST", f"{run}/votes/sheet", files={"file": (file.name, file.read_bytes())})
    assert decisions(api, run, "source_id", "target_id") == [("food", "68.10"), ("c", "01.12")]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (
            {"target_label": "baker"},
            "'12' is “cook”, but the target_label is “baker”, which is '11'",
        ),
        ({"target_label": "bakers"}, "'12' is “cook”, but the target_label is “bakers”"),
        ({"target_id": "13", "target_label": "baker"}, "'13' is “pâtissier”, but"),
        ({"target_id": "13", "target_code": "11"}, "two concepts"),
        ({"source_id": "a"}, "source_label is “kitchen chef”"),
        ({"target_id": "68.1", "format": "csv"}, "'68.1' may be '68.10'"),
    ],
)
def test_a_row_that_names_two_concepts_is_refused(send, cells, cause):
    response = send(verdict="accept", **cells)
    assert response.status_code == 422
    assert re.search(f"row 2: .*{cause}", response.json()["detail"])


@pytest.mark.parametrize(
    "cells",
    [{"target_id": "11"}, {"target_code": "11"}, {"target_id": "", "target_label": "Baker"}],
)
def test_a_preview_names_a_changed_target_and_records_nothing(api, run, send, cells):
    preview = send("/preview", verdict="accept", **cells).json()
    assert [(v["target_id"], v["status"]) for v in preview["votes"]] == [("11", "accepted")]
    assert "row 2 is now “baker”" in preview["notes"][0]
    assert api.ok("GET", f"{run}/votes")["total"] == 0


def test_rejecting_a_pair_that_was_accepted_under_another_relation_is_a_dispute(api, run, send):
    vote(api, run, "b", "12", relation="skos:broadMatch", reviewer="ann")
    shown = "skos:broadMatch,,,,skos:broadMatch is accepted (ann: accept),accepted"
    assert shown in api.get(f"{run}/votes/sheet?format=csv").text
    assert send(verdict="reject", relation="close").status_code == 201
    assert (statuses(api, run)["b"], decisions(api, run)) == ("disputed", [])
