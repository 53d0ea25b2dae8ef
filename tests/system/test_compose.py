import json

import pytest

from tests.system.compose import SECRETS, compose_config


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing):
    refusal = compose_config(*(name for name in SECRETS if name != missing))
    assert refusal.returncode
    assert missing in refusal.stderr


def test_services_are_checked_unprivileged_and_private_but_for_the_gateway():
    services = json.loads(compose_config(*SECRETS).stdout)["services"]
    assert len(services) == 7
    assert [name for name, service in services.items() if "ports" in service] == ["gateway"]
    for service in services.values():
        assert service["user"] not in ("0", "root")
        assert service["healthcheck"]["test"]
        assert service["volumes"]
        assert "container_name" not in service, "it could not be scaled"


def test_the_image_is_built_once_and_published_on_loopback():
    services = json.loads(compose_config(*SECRETS).stdout)["services"]
    assert [name for name, service in services.items() if "build" in service] == ["gateway"]
    assert services["alignment"]["image"] == services["gateway"]["image"]
    assert [port["host_ip"] for port in services["gateway"]["ports"]] == ["127.0.0.1"]
