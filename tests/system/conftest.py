from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

import pytest

from taxoweave_shared.contracts.base import SERVICES
from tests.servers import EXAMPLES, Server
from tests.system.compose import Postgres, composed


@dataclass
class Deployment:
    """The gateway and the four services, each a process of its own."""

    servers: dict[str, Server]
    postgres: Postgres | None = None

    @property
    def api(self):
        return self.servers["gateway"].api


@contextmanager
def running(servers):
    for server in servers.values():
        server.start()
    try:
        for server in servers.values():
            server.ready()
        yield servers
    finally:
        for server in servers.values():
            server.kill()


@pytest.fixture(scope="session")
def on_sqlite(tmp_path_factory):
    data = tmp_path_factory.mktemp("split")
    servers = {name: Server(data, name, cores=1) for name in SERVICES}
    urls = {f"{name}_url": server.url for name, server in servers.items()}
    with running(servers | {"gateway": Server(data, "gateway", **urls)}) as servers:
        yield Deployment(servers)


@pytest.fixture(scope="session")
def on_postgres():
    with composed() as (postgres, servers), running(servers):
        yield Deployment(servers, postgres)


@pytest.fixture(params=["sqlite", "postgres"])
def deployment(request):
    return request.getfixturevalue(f"on_{request.param}")


_seeds = count(1)


@pytest.fixture
def weta():
    """Makes the request for an alignment that no store has seen, with two models to train."""
    seed = next(_seeds)

    def request(api):
        return {
            "source": api.upload("taxonomies", EXAMPLES / "agency-jobs.csv"),
            "target": api.upload("taxonomies", EXAMPLES / "occupations.csv"),
            "method": "weta",
            "grid": [{"dimensions": 16, "epochs": 150}, {"dimensions": 12, "epochs": 150}],
            "seed": seed,
        }

    return request
