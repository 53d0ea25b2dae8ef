"""Real `taxoweave serve` processes on loopback, and a client for them."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from weakref import WeakSet

import httpx
import psutil

EXAMPLES = Path(__file__).parents[1] / "examples"
TAXOWEAVE = str(Path(sys.executable).with_name("taxoweave"))
PATIENCE = 300
RUNNING = WeakSet()


def until(condition, patience=PATIENCE):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


def free_port(wanted=0):
    """Any free port, or the wanted one if it is free."""
    with suppress(OSError), socket.socket() as probe:
        probe.bind(("127.0.0.1", wanted))
        return probe.getsockname()[1]


def environment(data, **settings):
    clean = {name: value for name, value in os.environ.items() if "TAXOWEAVE_" not in name}
    # Without Python's caches, each process would take seconds to start.
    clean.pop("PYTHONDONTWRITEBYTECODE", None)
    own = {f"TAXOWEAVE_{name.upper()}": str(value) for name, value in settings.items()}
    return clean | own | {"TAXOWEAVE_DATA": str(data)}


class Api(httpx.Client):
    def ok(self, method, path, **options):
        response = self.request(method, path, **options)
        assert response.is_success, response.text
        return response.json()

    def upload(self, collection, *paths, **form):
        files = [("file", (Path(path).name, Path(path).read_bytes())) for path in paths]
        return self.ok("POST", f"/v1/{collection}", files=files, data=form)["id"]

    def wait(self, started):
        """The final state of a run or a job."""
        owner = started["id"].partition("_")[0]
        path = f"/v1/{'runs' if owner == 'run' else f'{owner}/jobs'}/{started['id']}"

        def final():
            state = self.ok("GET", path, params={"wait": 5})
            return state["status"] not in ("queued", "running") and state

        return until(final)

    def run(self, path, **body):
        """Start a run or a job, and return it once it has succeeded."""
        state = self.wait(self.ok("POST", path, json=body))
        assert state["status"] == "succeeded", state["error"]
        return state

    def export(self, run, format="csv"):
        response = self.get(f"/v1/runs/{run['id']}/export", params={"format": format})
        assert response.is_success, response.text
        return response.content


class Server:
    def __init__(self, data, role="all", port=None, **settings):
        self.data, self.role, port = data, role, port or free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.arguments = ["serve", role, "--port", str(port)]
        self.environment = environment(data, **settings)
        self.api = Api(base_url=self.url, timeout=PATIENCE)
        self.stranger = httpx.Client(timeout=PATIENCE)
        self._log = NamedTemporaryFile("a", prefix=f"taxoweave-{role}-")  # noqa: SIM115

    def sign_in(self, key):
        self.api.headers["authorization"] = f"Bearer {key}"

    @contextmanager
    def with_keys(self):
        """Keys may be issued inside. A shared server that had none has none again afterwards."""
        if "authorization" in self.api.headers:
            yield self
            return
        self.sign_in(
            self.api.ok("POST", "/v1/keys", json={"name": "local", "role": "admin"})["key"]
        )
        try:
            yield self
        finally:
            del self.api.headers["authorization"]
            with closing(sqlite3.connect(self.data / "catalog.sqlite")) as catalog:
                catalog.executescript("DELETE FROM sessions; DELETE FROM keys")

    def replica(self, data):
        other = Server(data, self.role)
        other.environment = self.environment | {"TAXOWEAVE_DATA": str(data)}
        return other

    def start(self):
        command = [TAXOWEAVE, *self.arguments]
        self.process = subprocess.Popen(command, env=self.environment, stderr=self._log)
        RUNNING.add(self)
        return self

    def log(self):
        return Path(self._log.name).read_text()

    def events(self):
        return [
            json.loads(line)
            for line in self.log().splitlines(True)
            if line.startswith('{"') and line.endswith("}\n")
        ]

    def children(self):
        return psutil.Process(self.process.pid).children()

    def ready(self):
        def healthy():
            assert self.process.poll() is None, self.log()
            with suppress(httpx.TransportError):
                return self.api.get("/healthz").is_success

        until(healthy)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def __enter__(self):
        return self.start().ready()

    def __exit__(self, *error):
        self.stop()
