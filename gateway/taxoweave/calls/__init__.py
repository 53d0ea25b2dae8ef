"""The calls of the Python API, a module for each feature of the gateway."""

from taxoweave.session import Session


class Calls:
    def __init__(self, url: str | None = None, key: str | None = None, quiet: bool = False) -> None:
        self._session = Session(url, key, quiet)

    def __repr__(self) -> str:
        return f"Taxoweave {f'at {self._session.url}' if self._session.url else 'in this process'}"
