"""Reading files, frames and lists into the library."""

from typing import Any, TypeVar

from taxoweave.calls import Calls
from taxoweave.inputs import Data
from taxoweave.results import Corpus, Mappings, Model, Report, Table, Taxonomy
from taxoweave.session import stored_name

Entry = TypeVar("Entry", Taxonomy, Corpus, Mappings, Model)


class LibraryCalls(Calls):
    def read(self, data: Data, *, name: str | None = None, **reading: Any) -> Taxonomy:
        """Store a taxonomy and return it, or return the one that is stored under a name.

        Args:
            data: A file, a folder, a list of paths, a data frame, a list of labels, or a name.
            name: What to store it as. By default, the file's name.
            **reading: The command line's options for reading, such as `language`, `sheet` and
                `label_column`.

        >>> import taxoweave as tw
        >>> tw.read([{"id": "1", "label": "Cooks"}, {"id": "11", "parent": "1", "label": "Chef"}])
        Taxonomy 'inline': 2 concepts in 2 levels
        id  parent  label ...
        """
        return self._read(Taxonomy, data, name=name, **reading)

    def read_corpus(self, data: Data, *, name: str | None = None, **reading: Any) -> Corpus:
        """Store documents and return them as a corpus, to be used in several calls.

        Args:
            data: Files, a data frame, a list of texts, or a stored corpus's name.
            name: What to store it as. By default, the file's name.
            **reading: `text_field`, `date_field`, `group_field` and `encoding`.
        """
        return self._read(Corpus, data, name=name, **reading)

    def read_mappings(self, data: Data, *, name: str | None = None, **reading: Any) -> Mappings:
        """Store mappings and return them.

        Args:
            data: A file in any mapping format, a data frame, a list of pairs of ids, or a name.
            name: What to store them as. By default, the file's name.
            **reading: The command line's options for reading.
        """
        return self._read(Mappings, data, name=name, **reading)

    def read_model(self, data: Data, *, name: str | None = None) -> Model:
        """Store a file of word vectors and return the model, or return a stored one by its name."""
        return self._read(Model, data, name=name)

    def inspect(self, data: Data, **reading: Any) -> Report:
        """Return what a taxonomy holds, what its reading repaired or left out, and its flaws.

        The arguments are those of `read`.

        >>> import taxoweave as tw
        >>> tw.inspect(["baker", "cook"])["concepts"]
        2
        """
        entry = self._session.entry("taxonomies", data, **reading)
        quality = self._session.get(f"/v1/taxonomies/{entry['id']}/quality")
        del entry["created_at"]
        return Report(entry | {"quality": quality})

    def models(self) -> Table:
        """Return the stored word models, newest first."""
        columns = "name", "words", "dimensions", "subwords", "id"
        return Table.of(columns, self._session.listing("/v1/models"))

    def _read(self, kind: type[Entry], data: Data, **options: Any) -> Entry:
        fields = self._session.entry(kind.collection, data, **options)
        entry = kind(self._session, fields, stored_name(data))
        self._session.say(*(f"{entry.name}: {note}" for note in entry.notes))
        return entry
