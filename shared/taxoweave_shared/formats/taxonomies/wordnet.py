"""The nouns of WordNet's database, as wndb(5) describes its files."""

from collections.abc import Iterator
from pathlib import Path

from taxoweave_shared.errors import Unavailable
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Morphology
from taxoweave_shared.text.tokens import fold

_ENDINGS = (
    *(("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z")),
    *(("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y")),
)
_NLTK_NAMES = ("wordnet.zip", "wordnet")
_UP, _DOWN = ("@", "@i"), ("~", "~i")


def read(files: list[File], draft: Draft) -> None:
    named = {file.plain_name: file for file in files}
    data = named["data.noun"]
    if "index.noun" not in named:
        raise data.error("index.noun, which orders the senses, must come with it")
    try:
        senses = {fields[0]: fields[-int(fields[2]) :] for fields in _fields(named["index.noun"])}
        names = {
            offset: f"{word.lower()}.n.{senses[word.lower()].index(offset) + 1:02}"
            for offset, _, _, _, word, _ in _fields(data, 5)
        }
        for line in _entries(data):
            draft.add(_synset(line, names, senses))
    except (LookupError, ValueError) as error:
        raise data.error(f"it is damaged, or does not match index.noun (at {error})") from None
    irregular: dict[str, tuple[str, ...]] = {}
    if "noun.exc" in named:
        for word, *bases in _fields(named["noun.exc"]):
            irregular[fold(word)] = tuple(map(fold, bases))
    else:
        draft.notes.add("Irregular plurals are unknown without noun.exc")
    draft.morphology = Morphology(irregular, _ENDINGS)
    draft.notes.add("WordNet's nouns were read; its other parts of speech were left out")


def locate(download: bool) -> Path:
    """NLTK's copy of WordNet, which may be downloaded if it is not there yet."""
    import nltk

    def copies() -> Iterator[Path]:
        for folder in nltk.data.path:
            yield from filter(Path.exists, (Path(folder, "corpora", n) for n in _NLTK_NAMES))

    if download and not any(copies()):
        nltk.download("wordnet", quiet=True)
    if found := next(copies(), None):
        return found
    cause = "NLTK could not download WordNet" if download else "TAXOWEAVE_DOWNLOAD_WORDNET is off"
    raise Unavailable(f"{cause}; give the path of wordnet.zip instead")


def _synset(line: str, names: dict[str, str], senses: dict[str, list[str]]) -> Concept:
    head, _, gloss = line.partition("|")
    offset, topic, _, count, *rest = head.split()
    end = 2 * int(count, 16)
    words = rest[:end:2]
    # Earth and earth in one synset are one sense, with the key of the first.
    numbers = {word.lower(): rest[2 * at + 1] for at, word in reversed([*enumerate(words)])}
    labels = [
        Label(
            word.replace("_", " "),
            "en",
            preferred=at == 0,
            sense=senses[word.lower()].index(offset) + 1,
            key=f"{word.lower()}%1:{topic}:{int(numbers[word.lower()], 16):02}::",
        )
        for at, word in enumerate(words)
    ]
    links = [
        (rest[at], names[rest[at + 1]])
        for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4)
        if rest[at + 2] == "n" and rest[at] not in _DOWN and rest[at + 1] != offset
    ]
    return Concept(
        names[offset],
        tuple(labels),
        parents=tuple([name for kind, name in links if kind in _UP]),
        descriptions=(Description(gloss.strip(), "en"),),
        related=tuple([name for kind, name in links if kind not in _UP]),
        instance_of=tuple([name for kind, name in links if kind == "@i"]),
    )


def _entries(file: File) -> Iterator[str]:
    """The licence at the top of a file is indented."""
    return (line for line in file.lines() if not line[0].isspace())


def _fields(file: File, most: int = -1) -> Iterator[list[str]]:
    return (line.split(None, most) for line in _entries(file))
