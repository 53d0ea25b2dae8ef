import pytest
from pydantic import ValidationError

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.mappings import read_mappings
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import CorpusOptions, MappingOptions
from tests.shared.formats.reading import labels, noted

POLISH = ["Usługi świadczone w gospodarstwach", "Sprzedaż książek", "Połów śledzi"]
TERMS = {
    "cp1252": ["Pâtissier", "Maître d’hôtel", "Employé de café"],
    "cp1250": POLISH,
    "iso8859-2": POLISH,
    "cp1251": ["Пекарь", "Водитель автобуса", "Учитель начальных классов"],
    "gbk": ["面包师", "公共汽车司机", "小学教师"],
    "shift_jis": ["パン職人", "バスの運転手", "小学校の教員"],
}


def table(terms):
    return "id,label\n" + "".join(f"c{at},{term}\n" for at, term in enumerate(terms))


@pytest.mark.parametrize("encoding", TERMS)
def test_a_national_encoding_is_read_and_named(load, encoding):
    imported = load(table(TERMS[encoding]).encode(encoding))
    assert [each for [each] in labels(imported).values()] == TERMS[encoding]
    assert noted(imported, "Files read as")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "ascii"])
def test_unicode_needs_no_note(load, encoding):
    assert not noted(load(table(POLISH).encode(encoding, "ignore")), "read as")


def test_a_stated_encoding_is_obeyed_by_every_reader(load, saved):
    content = table(["œ"]).encode("mac_roman")
    assert labels(load(content, encoding="mac_roman")) == {"c0": ["œ"]}
    path = saved("t.txt", "œ", "mac_roman")
    assert list(read_documents([path], CorpusOptions(encoding="mac_roman"))) == [{"text": "œ"}]
    path = saved("m.csv", "source_id,target_id\nœ,b\n", "mac_roman")
    assert read_mappings(path, Notes(), MappingOptions(encoding="mac_roman"))[0].source_id == "œ"


def test_a_wrong_encoding_is_refused(load):
    with pytest.raises(InvalidInput, match="not all of it is utf-8"):
        load(table(POLISH).encode("cp1250"), encoding="utf-8")
    for name in ("klingon", "base64"):
        with pytest.raises(ValidationError, match="no text encoding"):
            CorpusOptions(encoding=name)


def test_the_declaration_of_xml_holds(load):
    text = """<?xml version="1.0" encoding="ISO-8859-2"?>
    <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
      xmlns="http://www.w3.org/2004/02/skos/core#">
    <Concept r:about="a"><prefLabel>wąż</prefLabel></Concept></r:RDF>"""
    assert labels(load(text.encode("iso8859-2"), "t.rdf")) == {"a": ["wąż"]}
