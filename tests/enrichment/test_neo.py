import pytest

from taxoweave_enrichment import neo
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.suggestion import Place, SkillGap, Term
from tests.corpora import OCCUPATIONS, SKILLS

ADS = [
    neo.Ad("Senior Prompt Engineer", "Python, more Python, and SQL"),
    neo.Ad("Programmer", "Python and Java"),
    neo.Ad("Data Analyst", "SQL"),
]


def places(*concepts):
    terms = [Term("prompt engineer", 1, 1, 0, tuple(Place(id, id, 1, 0, 0) for id in concepts))]
    matchers = map(Matcher, (neo.as_concepts(terms), OCCUPATIONS, SKILLS))
    return neo.compare(terms, OCCUPATIONS, SKILLS, neo.skill_mentions(ADS, *matchers))[0].places


def test_comparability_on_paper():
    # All ads: Python 3/6, Java 1/6, SQL 2/6. The term's rca: 4/3, 0, 1. The concept's: 1, 3, 0.
    (place,) = places("12")
    assert place.comparability == pytest.approx(1 / (4 / 3 + 3 + 1), abs=1e-4)
    assert place.skill_gap == (
        SkillGap("python", "Python (programming)", 1.33, 1),
        SkillGap("sql", "SQL", 1, 0),
        SkillGap("java", "Java", 0, 3),
    )


def test_a_group_has_the_ads_of_its_members_and_no_ads_give_no_figure():
    member, group, unseen = places("21", "2", "32")
    assert group.comparability == member.comparability
    assert (unseen.comparability, unseen.skill_gap) == (None, ())
