from taxoweave_gateway.library.changes import diff
from taxoweave_gateway.review.rules.carrying import Revision, carry
from taxoweave_gateway.review.rules.tally import Recheck, Tally
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_shared.model.suggestion import Relation
from tests.gateway.review.logs import tally
from tests.taxonomies import outline

SOURCE = outline("a\nb\nc\nd\ne")
OLD = outline("""
    1: food
      11: baker
      12: cook, chef
      13: waiter
      14: courier
      15: milkman
    2: transport
""")
NEW = outline("""
    1: food
      11: Baker, bread maker
      19: cook
      13: server
    2: transport
      14: courier
      22: pilot
""")
SAME = Revision.between(SOURCE, SOURCE)


def test_a_diff_names_every_kind_of_edit():
    assert [(c.edit, c.id, c.before, c.after) for c in diff(OLD, NEW)] == [
        ("added", "22", "", "transport"),
        ("removed", "15", "food", ""),
        ("recoded", "19", "12", "19"),
        ("renamed", "11", "baker", "Baker"),
        ("renamed", "13", "waiter", "server"),
        ("moved", "14", "food", "transport"),
        ("label added", "11", "", "bread maker"),
        ("label removed", "19", "chef", ""),
    ]
    assert diff(OLD, OLD) == []


def test_only_decisions_on_what_changed_are_queued():
    old = tally(
        *("a: ann accept 11", "a: ann reject 13", "b: ann accept 12"),
        *("c: ann accept 13", "d: ann accept 15", "e: ann reject -"),
    )
    votes, changes = carry(old, SAME, Revision.between(OLD, NEW))
    assert [(v.source_id, v.target_id, v.carried) for v in votes] == [
        ("a", "11", True),
        ("b", "19", True),
    ]
    assert changes == {
        "c": Recheck("Its match “waiter” was renamed to “server”.", {"13": Relation.CLOSE}),
        "d": Recheck("Its match “milkman” was removed."),
        "e": Recheck("It had no match, and the target has new concepts."),
    }


def test_a_source_that_lost_one_of_its_matches_stays_open_until_someone_votes():
    votes, changes = carry(
        tally("a: ann accept 11", "a: ann accept 14"), SAME, Revision.between(OLD, NEW)
    )
    carried = Tally(False, changes).extended(votes)
    assert (carried["a"].status, len(carried["a"].accepted)) == ("open", 1)
    assert carry(carried, SAME, Revision.between(NEW, NEW))[1] == changes
    assert carried.extended(tally("a: bob accept 11").log)["a"].status == "accepted"


def test_a_new_version_of_the_source():
    old = tally("12: ann accept a", "13: ann accept b", "15: ann accept c")
    votes, changes = carry(old, Revision.between(OLD, NEW), SAME)
    assert [(vote.source_id, vote.target_id) for vote in votes] == [("19", "a")]
    assert changes == {
        "22": Recheck("This concept is new."),
        "13": Recheck("“waiter” was renamed to “server”.", {"b": Relation.CLOSE}),
    }


def test_most_of_esco_carries_over(real_data):
    old, new = (
        read_taxonomy([real_data / f"taxonomies/esco-{v}-en.csv.gz"], TaxonomyOptions()).taxonomy
        for v in ("1.0.8", "1.2.0")
    )
    revision = Revision.between(old, new)
    assert 0 < len(revision.unsettled) < len(old) / 4
    assert len(revision.heirs) + len(revision.added) == len(new)
