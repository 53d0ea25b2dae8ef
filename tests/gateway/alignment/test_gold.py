import pytest

from taxoweave_gateway.alignment.gold import EvaluationImport, evaluation
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.settings import Settings
from taxoweave_shared.platform.store.taxonomies import save_taxonomy
from tests.taxonomies import concept

JOBS = Taxonomy(
    [
        concept("food", code="051"),
        concept("cook", parents=["food"], code="0511"),
        concept("road", code="083"),
    ]
)
RANKED = "source_id,rank,target_id,source_code,target_code\na,1,food,7,051\na,2,road,7,083\n"


@pytest.fixture
def resolve(tmp_path):
    def run(gold, with_target=False):
        work = Work(Settings(data=tmp_path))
        (tmp_path / "s.csv").write_text(RANKED)
        (tmp_path / "g.csv").write_text(f"source_id,target_id\n{gold}\n")
        target = save_taxonomy(work.store, JOBS) if with_target else None
        files = {"gold": tmp_path / "g.csv", "files": [tmp_path / "s.csv"]}
        inputs = evaluation(EvaluationImport(stored=None, target=target, **files), work)
        pairs = [(m.source_id, m.target_id) for m in work.mappings(inputs.gold)]
        return pairs, " ".join(inputs.notes)

    return run


@pytest.mark.parametrize("gold", ["a,food", "7,051", "7.0,051.0", "051,7"])
def test_gold_may_be_in_codes(resolve, gold):
    assert resolve(gold) == ([("a", "food")], "")


@pytest.mark.parametrize(
    ("gold", "with_target"), [("a,cook", True), ("a,0511", True), ("a,051.4", False)]
)
def test_gold_is_rolled_up_to_the_level_of_the_suggestions(resolve, gold, with_target):
    pairs, notes = resolve(gold, with_target)
    assert pairs == [("a", "food")]
    assert "rolled up" in notes


def test_gold_that_matches_nothing(resolve):
    assert "No gold target is among the suggestions: it has ids such as '51'" in resolve("a,51")[1]
    with pytest.raises(InvalidInput, match="none of its targets is in the taxonomy"):
        resolve("a,51", with_target=True)
    with pytest.raises(InvalidInput, match="none of its sources"):
        resolve("b,food")
