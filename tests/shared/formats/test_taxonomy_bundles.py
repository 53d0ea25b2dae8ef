import pytest

from taxoweave_shared.errors import InvalidInput
from tests.shared.formats.reading import labels, noted, tree, zipped

HEAD = "conceptType,conceptUri,iscoGroup,preferredLabel,altLabels,code\n"
ESCO = {
    "ISCOGroups_en.csv": f"{HEAD}ISCOGroup,e/C751,,Food,,751\nISCOGroup,e/C7512,,Bakers,,7512\n",
    "occupations_en.csv": f'{HEAD}Occupation,o/1,7512,baker,"bread maker\nboulanger",7512.1\n'
    "Occupation,o/2,7512,night baker,,7512.1.1\n",
    "skills_en.csv": f"{HEAD}KnowledgeSkillCompetence,s/1,,knead,,\n",
}


def test_esco_occupations_from_their_codes_in_two_languages(load):
    italian = {"occupations_it.csv": f"{HEAD}Occupation,o/1,7512,fornaio,,7512.1\n"}
    imported = load(zipped(ESCO | italian), "esco.zip")
    assert tree(imported) == {"e/C751": "", "e/C7512": "e/C751", "o/1": "e/C7512", "o/2": "o/1"}
    assert labels(imported)["o/1"] == ["baker@en", "bread maker@en", "boulanger@en", "fornaio@it"]


def test_esco_relations_overrule_the_codes(load):
    relations = "conceptType,conceptUri,broaderType,broaderUri\nOccupation,o/2,ISCOGroup,e/C751\n"
    files = ESCO | {"broaderRelationsOccPillar.csv": relations}
    assert tree(load(zipped(files), "esco.zip"))["o/2"] == "e/C751"


def test_esco_skills_without_their_relations_are_flat(load):
    for imported in (
        load(ESCO["skills_en.csv"], "skills_en.csv"),
        load(zipped(ESCO), "esco.zip", pillar="skills"),
    ):
        assert tree(imported) == {"s/1": ""}
        assert noted(imported, "broaderRelationsSkillPillar_en.csv")
    with pytest.raises(InvalidInput, match="no occupations"):
        load(ESCO["skills_en.csv"], "skills_en.csv", pillar="occupations")


def test_onet(load):
    files = {
        "db/Occupation Data.txt": "O*NET-SOC Code\tTitle\tDescription\n"
        "11-1011.00\tChiefs\tLead.\n11-1011.03\tGreen Chiefs\tLead greenly.\n",
        "db/Alternate Titles.txt": "O*NET-SOC Code\tAlternate Title\tShort Title\n"
        "11-1011.00\tBoss\tn/a\n",
    }
    imported = load(zipped(files), "onet.zip")
    assert tree(imported) == {"11-1011.00": "", "11-1011.03": "11-1011.00"}
    assert labels(imported)["11-1011.00"] == ["Chiefs@en", "Boss@en"]


def test_wordnet(load):
    files = {
        "data.noun": "  1 A licence\n01 05 n 01 goose 0 001 ~i 02 n 0000 | a bird\n"
        "02 18 n 02 Mother_Goose 0 goose a 003 @i 01 n 0000 + 09 v 0101 #m 01 n 0000 | a teller\n",
        "index.noun": "goose n 2 1 @ 2 0 02 01\nmother_goose n 1 0 1 0 02\n",
        "noun.exc": "geese goose\n",
    }
    taxonomy = load(zipped(files), "wordnet.zip").taxonomy
    bird, teller = taxonomy
    assert (bird.id, teller.id) == ("goose.n.02", "mother_goose.n.01")
    assert teller.parents == teller.instance_of == teller.related == (bird.id,)
    assert teller.labels[1].key == "goose%1:18:10::"
    assert taxonomy.senses("geese") == taxonomy.senses("gooses") == [1, 0]
