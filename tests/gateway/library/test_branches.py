from taxoweave_gateway.library.branches import branch_of
from tests.taxonomies import outline


def test_branches_begin_where_a_taxonomy_first_divides():
    branches = branch_of(outline("all\n  a\n    a1\n      a11\n  b\n    b1\n  alone"))
    ids = {id: branch.id for id, branch in branches.items()}
    assert ids == {"all": None, "alone": None} | {id: id[0] for id in ["a", "a1", "a11", "b", "b1"]}
