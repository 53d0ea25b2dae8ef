import pytest

from taxoweave_alignment.metrics import accuracy
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation, Suggestion
from tests.taxonomies import outline

TARGET = outline("""
    1
      11
        111
          1111
          1112
      12
        121
          1211
    2
""")


def suggested(**lists):
    return [
        Suggestion(source, source, rank, target, target, Relation.CLOSE, 0.5, False)
        for source, targets in lists.items()
        for rank, target in enumerate(targets.split(), 1)
    ]


def test_a_source_scores_its_first_right_suggestion_and_one_without_any_is_wrong():
    suggestions = suggested(a="1111 2", b="2 1211 1112", ungraded="2")
    gold = [Mapping("a", "1111"), Mapping("b", "1112"), Mapping("b", "1211"), Mapping("c", "2")]
    found = accuracy(suggestions, gold, 2, None)
    assert (found.sources, found.wmrr) == (3, None)
    assert found.top == pytest.approx([1 / 3, 2 / 3])
    assert found.mrr == pytest.approx((1 + 1 / 2 + 0) / 3)


@pytest.mark.parametrize(
    ("offered", "expected"),
    [
        ("1111", 1),
        ("1112", 3 / 4),
        ("1211", 1 / 4),
        ("2", 0),
        ("2 1112", 3 / 8),
        ("1112 1111", 3 / 4),
    ],
)
def test_wmrr_gives_the_share_of_common_levels_over_the_rank(offered, expected):
    assert accuracy(suggested(a=offered), [Mapping("a", "1111")], 5, TARGET).wmrr == expected


def test_rejections_and_sources_without_a_match_are_not_gold():
    with pytest.raises(InvalidInput, match="no accepted pair"):
        accuracy(suggested(a="2"), [Mapping("a", "2", rejected=True), Mapping("b", None)], 5, None)
