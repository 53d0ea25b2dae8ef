"""Looking for a text in all that a deployment has written."""

import gzip
import tarfile
from contextlib import suppress

import psycopg
from obstore.store import S3Store


def holds(content, text):
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    return text.encode() in content


def in_folder(folder, text):
    """The files that hold the text: databases, their logs and their free pages among them."""
    found = []
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):
            found += [str(path.relative_to(folder))] if holds(path.read_bytes(), text) else []
    return found


def in_backup(backup, text):
    with tarfile.open(backup) as tar:
        return [each.name for each in tar if holds(tar.extractfile(each).read(), text)]


def in_deployment(deployment, text):
    folders = {server.data for server in deployment.servers.values()}
    if not deployment.postgres:
        return [path for folder in folders for path in in_folder(folder, text)]
    settings = deployment.servers["gateway"].environment
    bucket = S3Store.from_url(
        settings["TAXOWEAVE_STORE_URL"],
        endpoint=settings["AWS_ENDPOINT_URL"],
        access_key_id=settings["AWS_ACCESS_KEY_ID"],
        secret_access_key=settings["AWS_SECRET_ACCESS_KEY"],
        client_options={"allow_http": True},
    )
    found = [
        p for folder in (*folders, deployment.postgres.folder) for p in in_folder(folder, text)
    ]
    found += _in_tables(settings["TAXOWEAVE_DATABASE_URL"], text)
    for entry in bucket.list().collect():
        with suppress(FileNotFoundError):
            if holds(bytes(bucket.get(entry["path"]).bytes()), text):
                found.append(f"s3://{entry['path']}")
    return found


def _in_tables(url, text):
    """PostgreSQL compresses long values, so its files may hold a text without showing it."""
    ours = "SELECT schemaname || '.' || relname FROM pg_stat_user_tables"
    with psycopg.connect(url) as database:
        tables = [table for (table,) in database.execute(ours)]
        assert "dbos.workflow_input" in tables
        rows = {table: database.execute(f"TABLE {table}").fetchall() for table in tables}
    return [f"tables/{table}" for table in tables if text in str(rows[table])]


def files(folder):
    """The sizes of the files in a folder and below it."""
    sizes = {}
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            if path.is_file():
                sizes[str(path.relative_to(folder))] = path.stat().st_size
    return sizes
