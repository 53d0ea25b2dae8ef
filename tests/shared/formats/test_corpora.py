import gzip
import json
import tracemalloc

import pyarrow
import pyarrow.parquet
import pytest

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.options import CorpusOptions
from taxoweave_shared.formats.tables import write_table
from tests.shared.formats.reading import zipped

ADS = [{"title": "Bäcker", "text": "Bakes, daily.\nEarly."}, {"title": "nan", "text": "None"}]
ROWS = [list(ad.values()) for ad in ADS]
CSV = write_table(["title", "text"], ROWS, "csv").decode()
LINES = "\n\n".join(map(json.dumps, ADS))


def parquet():
    sink = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ADS), sink)
    return sink.getvalue().to_pybytes()


SAVED = {
    "ads.csv": f"Our ads\n\n{CSV}".replace("\n", "\r\n").encode("cp1252"),
    "ads.xlsx": write_table(["title", "text"], ROWS, "xlsx"),
    "ads.jsonl.gz": gzip.compress(LINES.encode("utf-16")),
    "lines.json": LINES,
    "list.json": json.dumps(ADS, indent=1),
    "ads.parquet": parquet(),
    "ads.zip": zipped({"a/ads.parquet": parquet(), "README.txt": "About"}),
}


def read(*paths, **options):
    return list(read_documents(paths, CorpusOptions(**options)))


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_documents(saved, name):
    assert read(saved(name, SAVED[name])) == ADS


@pytest.mark.parametrize("name", ["titles.txt", "titles.csv"])
def test_a_document_a_line(saved, name):
    lines = ["baker", "cook, head", "nurse", "vet"]
    assert read(saved(name, "\n".join(lines))) == [{"text": line} for line in lines]


def test_files_of_several_kinds_share_their_text_field(saved):
    saved("c/a.txt", "plain\n")
    saved("c/b.csv", "id,Body\n1,a long text\n")
    folder = saved("c/c.jsonl", '{"BODY": "more"}').parent
    assert [document["Body"] for document in read(folder)] == ["a long text", "more", "plain"]


def test_a_broken_line_is_named(saved):
    with pytest.raises(InvalidInput, match=r"^ads\.jsonl, row 2: "):
        read(saved("ads.jsonl", '{"text": "a"}\n{"text": \n'))


@pytest.mark.parametrize(("name", "line"), [("c.csv", "1,{}\n"), ("c.jsonl", '{{"a":"{}"}}\n')])
def test_a_corpus_is_not_held_whole(saved, name, line):
    path = saved(name, line.format("word " * 200) * 20_000)
    tracemalloc.start()
    count = sum(1 for _ in read_documents([path], CorpusOptions()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count >= 19_999
    assert peak < path.stat().st_size / 3
