"""Real `taxoweave serve` processes on loopback, and a client for them."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

EXAMPLES = Path(__file__).parents[1] / "examples"
TAXOWEAVE = str(Path(sys.executable).with_name("taxoweave"))
PATIENCE = 600


def until(condition, patience=PATIENCE):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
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
    def __init__(self, data, role="all", **settings):
        self.data, self.role, self.port = data, role, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = environment(data, **settings)
        self.api = Api(base_url=self.url, timeout=PATIENCE)

    def start(self):
        command = [TAXOWEAVE, "serve", self.role, "--port", str(self.port)]
        self.process = subprocess.Popen(command, env=self.environment)
        return self

    def ready(self):
        def healthy():
            assert self.process.poll() is None, "the server has exited"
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
