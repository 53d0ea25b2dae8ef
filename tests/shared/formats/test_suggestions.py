import pytest

from taxoweave_shared.errors import Conflict
from taxoweave_shared.formats.suggestions import as_mappings
from taxoweave_shared.model.suggestion import Relation, Suggestion


def suggestion(source, rank, proposed=False):
    return Suggestion(source, "", rank, f"t{rank}", "", Relation.CLOSE, 0.4, proposed)


def test_only_proposed_suggestions_become_mappings():
    found = as_mappings([suggestion("a", 1), suggestion("b", 1, proposed=True)], "ttl")
    assert [(mapping.source_id, mapping.unreviewed) for mapping in found] == [("b", True)]


def test_with_none_proposed_the_best_need_a_format_that_has_confidence():
    unsure = [suggestion("a", 1), suggestion("a", 2)]
    assert [(m.target_id, m.confidence) for m in as_mappings(unsure, "sssom")] == [("t1", 0.4)]
    with pytest.raises(Conflict, match="no suggestion is proposed"):
        as_mappings(unsure, "ttl")
