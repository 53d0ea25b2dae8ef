import csv
import io
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pyoxigraph import RdfFormat, parse

from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.tables import TABLE_FORMATS, read_table, write_table
from taxoweave_shared.formats.taxonomies import read_taxonomy
from taxoweave_shared.formats.taxonomies.export import TAXONOMY_FORMATS, write_taxonomy
from taxoweave_shared.formats.taxonomies.labels import arrange, gather, tidy_notes
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Note, NoteKind, Taxonomy
from tests.shared.formats.strategies import AWKWARD, ids, texts

languages = st.sampled_from(["", "en", "it", "en-gb"])


@st.composite
def detailed(draw, concept, names):
    hidden = Label("hidden", draw(languages), hidden=True)
    note = st.builds(Note, st.sampled_from(get_args(NoteKind)), texts, languages)
    return replace(
        concept,
        labels=arrange([*concept.labels, hidden]),
        notes=tidy_notes(draw(st.lists(note, max_size=3))),
        notations=("second",) if concept.code else (),
        deprecated=draw(st.booleans()),
        replaced_by=tuple(names[: draw(st.integers(0, 1))]),
        columns=tuple((name, draw(texts)) for name in ("owner", "2020 %", "obo synonym")),
    )


@st.composite
def taxonomies(draw):
    def some(names):
        return tuple(draw(st.lists(st.sampled_from(names), unique=True))) if names else ()

    names = draw(st.lists(ids, min_size=1, max_size=5, unique=True))
    concepts = []
    for at, name in enumerate(names):
        label = st.builds(Label, texts, languages, st.booleans())
        labels = arrange(draw(st.lists(label, min_size=1, max_size=4)))
        described = draw(st.lists(st.builds(Description, texts, languages), max_size=2))
        descriptions, parents = gather(described, labels[0].language), some(names[:at])
        code, kinds = draw(st.just("") | texts), parents[: draw(st.integers(0, 1))]
        concept = Concept(name, labels, parents, descriptions, code, some(names), kinds)
        concepts.append(draw(detailed(concept, names)) if draw(st.booleans()) else concept)
    return Taxonomy(draw(st.permutations(concepts)))


@pytest.mark.parametrize("format", TAXONOMY_FORMATS)
@given(taxonomy=taxonomies())
def test_a_taxonomy_reads_back_equal(tmp_path_factory, format, taxonomy):
    path = tmp_path_factory.mktemp("t") / f"t.{format}"
    path.write_bytes(write_taxonomy(taxonomy, format, "my list"))
    assert read_taxonomy([path], TaxonomyOptions()).taxonomy.concepts == taxonomy.concepts


@given(taxonomies())
def test_turtle_is_valid_to_a_strict_parser(taxonomy):
    assert len(list(parse(write_taxonomy(taxonomy, "skos"), RdfFormat.TURTLE))) > len(taxonomy)


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_cells_read_back_unchanged(saved, format):
    content = write_table(["Text", "n"], [[text, -1.5] for text in AWKWARD], format)
    rows = list(read_table(saved(f"t.{format}", content)))
    assert rows == [{"text": text, "n": "-1.5"} for text in AWKWARD]


def test_no_csv_cell_starts_a_formula():
    content = write_table(["a"], [["=A1", "+cmd", "-x", "@x", -2, True, None]], "csv")
    cells = list(csv.reader(io.StringIO(content.decode())))[1]
    assert cells == ["'=A1", "'+cmd", "'-x", "'@x", "-2", "true", ""]
