import re
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy

SPLIT = [("a", "x", 0.75), ("a", "y", 0.25), ("b", "y")]


def tree(*codes):
    """Each code lies under the longest that it begins with."""
    above = {c: [other for other in codes if c.startswith(other) and c != other] for c in codes}
    return Taxonomy(
        Concept(f"id{c}", (Label(c),), (*(f"id{p}" for p in above[c][-1:]),), code=c) for c in codes
    )


def test_counts_are_shared_means_are_weighted_and_groups_are_kept(recode):
    text = """Employment by job

year,code,title,n,pay
2020,a,Cooks,100,10
2020,b,Bakers,25,20
2021,a,Cooks,8,12
2021,q,Others,2,50
"""
    rows, notes = recode(text, SPLIT, mean=["pay"])
    assert rows == [
        "x 75 10 2020",
        "y 50 15 2020",
        "x 6 12 2021",
        "y 2 12 2021",
        "Not converted: q is not in the crosswalk (20.0% of n in its group) 2 50 2021",
    ]
    assert "n: 135 in all. 1.5% cannot be converted" in notes
    assert "go with the old codes: title" in notes


amounts = st.decimals(-(10**6), 10**9, places=2)
links = st.tuples(st.sampled_from("abc"), st.sampled_from("uvwxyz"), st.integers(0, 7))


@settings(suppress_health_check=list(HealthCheck))
@given(
    rows=st.lists(st.tuples(st.sampled_from("abcq"), st.sampled_from("NS"), amounts), max_size=9),
    pairs=st.lists(links, max_size=9),
    decimals=st.sampled_from([None, 2]),
)
def test_each_groups_total_is_kept_to_the_last_digit(recode, rows, pairs, decimals):
    rows = [("a", "N", Decimal(1)), *rows]
    text = "code,region,n\n" + "".join(f"{code},{region},{n:f}\n" for code, region, n in rows)
    before, after = Counter(), Counter()
    for _, region, n in rows:
        before[region] += n
    for row in recode(text, [("a", "u", 1), *pairs], decimals=decimals)[0]:
        *_, n, region = row.split()
        after[region] += Decimal(n)
    assert after == before


def test_whole_numbers_keep_the_total_too(recode):
    thirds = [("a", to) for to in "xyz"]
    assert recode("code,n\na,100\n", thirds, decimals=0)[0] == ["x 34", "y 33", "z 33"]
    assert recode("code,n\na,1\n", thirds)[0] == ["x 0.333334", "y 0.333333", "z 0.333333"]


def test_a_gap_is_not_a_zero(recode):
    rows, notes = recode("code;n;pay\na;:;1.200,5\nb;1.000;*\n", SPLIT, mean=["pay"])
    assert rows == ["x  1200.5", "y 1000 1200.5"]
    assert "Missing values in 'n', which add nothing: 1 (row 2)" in notes


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("code,n\na,1\nb,<5\n", {}, "row 3: '<5' in 'n' is neither a number"),
        ("code;n\na;1,234\nb;2,345\n", {}, "'1,234' in 'n' could have decimals or thousands"),
        ("code;n\na;1,5\nb;2.5\n", {}, "row 3: '2.5' in 'n' is not written like"),
        ("code,n\n1,1\n2,1\n", {}, "none of the codes in 'code' is a source"),
        ("code,n\nx,1\n", {}, "among its targets, so `invert` it"),
        ("code,jobs\na,1\n", {}, "there is no column 'n'"),
        ("code,n\n", {}, "it has no rows"),
        ("code,n\na,1\n", {"mean": ["N"]}, "named twice"),
        ("code,n,pay\na,-1,3\n", {"mean": ["pay"]}, "cannot weigh a mean"),
        ("code,pay\na,1\n", {"sum": []}, "name the values among pay"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(recode, text, options, cause):
    with pytest.raises(InvalidInput, match=cause):
        recode(text, SPLIT, **options)


def test_a_table_past_the_limit_is_refused(recode, monkeypatch):
    monkeypatch.setattr(limits, "DATA_ROWS", 2)
    with pytest.raises(TooLarge, match="limit of 2 rows"):
        recode("code,n\na,1\na,1\na,1\n", SPLIT)


def test_titled_codes_and_footnotes(recode):
    text = "code,n\n01 Cooks,4\n02 - Bakers,1\n03 Others,5\n\nSource: the office, 2020\nSee also\n"
    rows, notes = recode(text, [("01", "x"), ("02", "x")])
    assert rows == ["x 5", "Not converted: 03 is not in the crosswalk (50.0% of n) 5"]
    assert "Footnotes left out: 2" in notes


def test_records_are_counted(recode):
    assert recode("code,sex\na,f\nb,f\nb,f\n", SPLIT, sum=[])[0] == ["x 0.75 f", "y 2.25 f"]


def test_years_across_a_workbook(recode, tmp_path):
    cells = [["", "", ""], ["code", 2019, 2020], [110, 4, 8], [2512, 1, 2.5]]
    (path := tmp_path / "t.xlsx").write_bytes(write_table(["Table 1", "", ""], cells, "xlsx"))
    rows, _ = recode(path, [("0110", "x"), ("2512", "x")], sum=["2019", "2020"])
    assert rows == ["x 5 10.5"]


@pytest.mark.parametrize(
    ("written", "known", "meant"),
    [
        ("110 2512", "0110 2512", "0110 2512"),
        ("110.0 2512.0", "0110 2512", "0110 2512"),
        ("0111 2512", "111 2512", "111 2512"),
        ("1.1 68.2 68.31", "01.10 68.20 68.31", "01.10 68.20 68.31"),
        ("111 7500 6831", "01.11 75.00 68.31", "01.11 75.00 68.31"),
        ("111011 11-1021.00", "11-1011 11-1021", "11-1011 11-1021"),
        ("111 210", "0111 0210 210", "0111 0210"),
        ("210 251", "0210 210 251", "210 251"),
        ("011 11", "011 11", "011 11"),
        ("011 01", "01 11", "01"),
        ("0110 111 1110", "0110 0111 1110", "0110 1110"),
        ("10.1 11", "10.1 01.1", "10.1"),
    ],
)
def test_codes_are_recognised_whatever_a_spreadsheet_did(recode, written, known, meant):
    text = "code,n\n" + "".join(f"{code},1\n" for code in written.split())
    rows, _ = recode(text, [(code, code) for code in known.split()])
    assert [row.split()[0] for row in rows if "Not" not in row] == sorted(meant.split())


@pytest.mark.parametrize("known", ["110 0110 2512", "0110 00110 x"])
def test_a_code_that_could_be_two_is_refused(recode, known):
    with pytest.raises(InvalidInput, match="the code '110' could be"):
        recode("code,n\n110,1\n2512,1\n", [(code, code) for code in known.split()])


def test_exact_codes_settle_it(recode):
    pairs = [("110", "x"), ("0110", "y")]
    assert recode("code,n\n110,1\n", pairs, exact_codes=True)[0] == ["x 1"]


LEVELS = [("11-0000", "top"), ("11-1011", "x"), ("11-1021", "y"), ("13-1011", "y")]


@pytest.mark.parametrize(
    "totals",
    [
        "Total,,37",
        ",All occupations,37",
        "00-0000,Everyone,37",
        "11-0000,Managers,30",
        "11-0000,Managers,30\n11-1000,Chiefs,30\n13-0000,Business,7\n00-0000,All Occupations,38",
    ],
)
def test_totals_are_not_counted_twice(recode, totals):
    text = f"code,title,n\n{totals}\n11-1011,Heads,10\n11-1021,Others,20\n13-1011,Agents,7\n"
    rows, notes = recode(text, LEVELS)
    assert rows == ["x 10", "y 27"]
    assert "totals" in notes


def test_a_totals_level_or_unnamed_figures_do_not_hide_it(recode):
    rows = "11-0000,major,30,7", "11-1011,detailed,10,5", "11-1021,detailed,20,8"
    text = "year,code,level,n,pay\n" + "".join(f"{y},{row}\n" for y in (2020, 2021) for row in rows)
    rows, notes = recode(text, LEVELS)
    assert rows[:2] == ["x 10 2020 detailed", "y 20 2020 detailed"]
    assert len(rows) == 4
    assert "do not name: pay" in notes


def test_a_total_whose_parts_are_numbered_past_it(recode):
    text = "code,n\n29-0000,40\n29-1000,40\n29-1210,30\n29-1211,10\n29-1221,20\n29-1011,10\n"
    text += "".join(f"{n}-0000,2\n{n}-1011,1\n{n}-1012,1\n" for n in range(11, 20))
    pairs = [(code, "x") for code in re.findall(r"\d+-\d+[1-9]\b", text)]
    assert recode(text, pairs)[0] == ["x 58"]


def test_what_a_total_has_beyond_its_parts_is_kept(recode):
    text = "code,n\n1,30\n11,10\n12,20\n2,50\n21,45\n22,:\n"
    rows, _ = recode(text, [(code, "x") for code in ("11", "12", "21", "22")])
    assert rows == ["x 75", "Not converted: 2 is not in the crosswalk (6.2% of n) 5"]


def test_a_broad_code_may_have_figures_of_its_own(recode):
    pairs, source = [("1", "top"), ("11", "x"), ("12", "x")], tree("1", "11", "12")
    assert recode("code,n\n1,3\n11,10\n12,20\n", pairs, source)[0] == ["top 3", "x 30"]
    text = "code,n\n1,40\n11,10\n12,20\n"
    with pytest.raises(InvalidInput, match="has '1' and also codes under it"):
        recode(text, pairs, source)
    assert recode(text, pairs, source, totals="keep")[0] == ["top 40", "x 30"]
    assert recode(text, pairs, source, totals="drop")[0] == ["top 10", "x 30"]
    assert "may be totals" in recode(text, pairs)[1]


def test_adding_up_over_a_column_skips_its_totals(recode):
    text = "code,sex,n\nb,f,1\nb,m,2\nb,Total,3\n"
    assert recode(text, SPLIT, ignore_columns="sex")[0] == ["y 3"]
    assert recode(text, SPLIT)[0] == ["y 1 f", "y 2 m", "y 3 Total"]


def test_a_finer_code_goes_where_its_group_goes(recode):
    rows, _ = recode("code,n\n111,4\n12,1\n", [("11", "x")], tree("1", "11", "12", "111"))
    assert rows == ["x 4", "Not converted: 12 is not in the crosswalk (20.0% of n) 1"]


def test_stated_weights_come_first_then_records_then_sizes(recode):
    pairs = [
        ("a", "x", 0.5),
        ("a", "y"),
        ("a", "z"),
        ("b", "u"),
        ("b", "v"),
        ("c", "p"),
        ("c", "q"),
    ]
    sizes = "code,size\nx,9\ny,1\nz,4\nu,1\nv,1\np,5\nTotal,21\n"
    records = "old,new\nb,u\nb,u\nb,u\nb,v\nb,x\n"
    rows, notes = recode("code,n\na,10\nb,4\nc,2\n", pairs, sizes=sizes, records=records)
    assert rows == ["p 1", "q 1", "u 3", "v 1", "x 5", "y 1", "z 4"]
    assert "lacks: 1 (b to x)" in notes
    assert "for lack of weights, sizes or records: 1 (c)" in notes
