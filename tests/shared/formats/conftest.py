import pytest

from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies import read_taxonomy


@pytest.fixture
def saved(tmp_path):
    """Writes a file and gives its path."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def load(saved):
    """Imports a taxonomy from the content of a file."""

    def read(content, name="t.csv", **options):
        return read_taxonomy([saved(name, content)], TaxonomyOptions(**options))

    return read
