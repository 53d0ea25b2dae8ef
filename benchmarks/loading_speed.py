"""Reading files: the largest published taxonomies, and how cost grows with size."""

import csv
import gzip
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import DATA, print_table, scratch

# Each reading has a process of its own, and is measured from after its imports. The peak is read
# from /proc, because getrusage's would include that of the process that started it.
_CHILD = """
import json, re, sys, time
from pathlib import Path
from taxoweave_shared.formats.corpora import read_documents
from taxoweave_shared.formats.options import CorpusOptions, TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy
{imports}
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) / 1e3
path, before, start = Path(sys.argv[1]), peak(), time.process_time()
count = {count}
print(json.dumps([count, time.process_time() - start, peak() - before, peak()]))
"""
_TAXONOMY = "len(read_taxonomy([path], TaxonomyOptions()).taxonomy)"
_CORPUS = "sum(1 for _ in read_documents([path], CorpusOptions()))"
_NLTK_IMPORTS = """
import nltk.corpus.reader.wordnet as reader, nltk.data, warnings
warnings.simplefilter("ignore")
reader.WordNetCorpusReader.map_wn = lambda *_, **__: None  # It would load a second WordNet.
nltk.data.path.append(str(Path(sys.argv[1]).parent))
"""
_NLTK = """sum(
    len(synset.hypernyms()) >= 0
    for synset in reader.WordNetCorpusReader(
        nltk.data.ZipFilePathPointer(str(path), "wordnet/"), None
    ).all_synsets("n")
)"""


def main() -> None:
    print_table(("File", "Reader", "Concepts", "CPU seconds", "Peak MB"), _published())
    with scratch() as folder:
        print_table(("Concepts", "CPU seconds", "MB added"), _growth(folder))
        print_table(("Corpus", "Documents", "CPU seconds", "Peak MB"), _corpora(folder))


def _measure(path: Path, count: str, imports: str = "") -> tuple[int, float, float, float]:
    command = [sys.executable, "-c", _CHILD.format(imports=imports, count=count), str(path)]
    found, seconds, added, peak = json.loads(subprocess.check_output(command))
    return found, seconds, added, peak


def _published() -> Iterator[tuple[object, ...]]:
    readings = [("wordnet.zip", "NLTK", _NLTK, _NLTK_IMPORTS)]
    for name in ("wordnet.zip", "esco-1.2.1-en", "esco-1.0.3-en.zip", "physh.rdf.gz"):
        readings.append((name, "Taxoweave", _TAXONOMY, ""))
    for name, reader, count, imports in readings:
        concepts, seconds, _, peak = _measure(DATA / "published" / name, count, imports)
        yield name, reader, f"{concepts:,}", f"{seconds:.2f}", f"{peak:.0f}"


def _growth(folder: Path) -> Iterator[tuple[object, ...]]:
    costs = []
    for size in (100_000, 1_000_000):
        path = folder / "taxonomy.csv"
        with path.open("w") as file:
            file.write("id,parent,label,alt_labels\nc0,,everything,\n")
            for at in range(1, size):
                file.write(f"c{at},c{(at - 1) // 8},concept number {at},other name {at}\n")
        concepts, seconds, added, _ = _measure(path, _TAXONOMY)
        costs.append((seconds, added))
        yield f"{concepts:,}", f"{seconds:.2f}", f"{added:.0f}"
    yield "Growth", *(f"{large / small:.1f} times" for small, large in zip(*costs, strict=True))


def _corpora(folder: Path) -> Iterator[tuple[object, ...]]:
    import pyarrow
    import pyarrow.parquet

    lines = gzip.decompress((DATA / "corpora" / "job-ads-es.jsonl.gz").read_bytes()).splitlines()
    for suffix in ("jsonl", "csv", "parquet"):
        for copies in (3, 30):
            path, ads = folder / f"ads.{suffix}", [json.loads(line) for line in lines] * copies
            if suffix == "jsonl":
                path.write_bytes(b"\n".join(lines * copies))
            elif suffix == "csv":
                with path.open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows([list(ads[0]), *(ad.values() for ad in ads)])
            else:
                table = pyarrow.Table.from_pylist(ads)
                pyarrow.parquet.write_table(table, path, use_dictionary=False)
            documents, seconds, _, peak = _measure(path, _CORPUS)
            yield path.name, f"{documents:,}", f"{seconds:.2f}", f"{peak:.0f}"
