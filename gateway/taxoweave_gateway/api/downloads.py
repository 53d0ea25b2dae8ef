"""Answers that are files."""

import json
from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Query, Response

_MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "json": "application/json",
    "ttl": "text/turtle",
    "rdf": "application/rdf+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_OTHER = "application/octet-stream"

NOTES_HEADER = "taxoweave-notes"
"""Where a file's answer has its notes, as a JSON list."""
# Clients refuse headers of more than 64 kB.
_MOST_NOTES, _NOTE_LENGTH = 20, 250

DOWNLOAD: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {kind: {} for kind in (*_MEDIA_TYPES.values(), _OTHER)}}},
}
"""The options of a route that answers with `download`."""


def download(content: bytes, name: str, notes: Sequence[str] = ()) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    headers[NOTES_HEADER] = json.dumps([note[:_NOTE_LENGTH] for note in notes[:_MOST_NOTES]])
    return Response(content, 200, headers, _MEDIA_TYPES.get(name.rpartition(".")[2], _OTHER))


Format = Annotated[str, Query(max_length=20)]
