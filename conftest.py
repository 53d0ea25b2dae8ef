"""What the tests and the examples in docstrings share."""

import pytest

import taxoweave


@pytest.fixture(scope="session", autouse=True)
def own_data_folder(tmp_path_factory):
    """The gateway in this process never touches the user's own data or server."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("URL", "KEY", "DATABASE_URL", "STORE_URL"):
            patch.delenv(f"TAXOWEAVE_{name}", raising=False)
        patch.setenv("TAXOWEAVE_DATA", str(tmp_path_factory.mktemp("embedded")))
        yield
        taxoweave.close()
