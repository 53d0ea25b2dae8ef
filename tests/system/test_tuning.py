"""A tuned encoder with the five apps as separate processes, on PostgreSQL and S3."""

import subprocess

from tests.servers import EXAMPLES, TAXOWEAVE, Server, environment


def taxoweave(*arguments, env):
    return subprocess.check_output([TAXOWEAVE, *arguments], env=env, text=True)


def test_an_encoder_is_tuned_on_a_server_and_restored_on_a_laptop(pytorch, on_postgres, tmp_path):
    api, gateway = on_postgres.api, on_postgres.servers["gateway"]
    key = api.headers["authorization"].removeprefix("Bearer ")
    client = environment(tmp_path / "client", url=gateway.url, key=key)
    options = "--name", "trades", "--epochs", "1"
    assert taxoweave("tune", EXAMPLES / "occupations.csv", *options, env=client) == "trades\n"
    cooks = [{"id": "1", "label": "cook"}, {"id": "2", "label": "pilot"}]
    asked = {"taxonomy": cooks, "texts": ["chef"], "encoder": "trades"}
    matches = api.ok("POST", "/v1/match", json=asked)

    taxoweave("backup", "--out", tmp_path / "all.tar", env=gateway.environment)
    laptop = Server(tmp_path / "data", admin_key=key)
    taxoweave("restore", tmp_path / "all.tar", env=laptop.environment)
    with laptop:
        laptop.sign_in(key)
        assert laptop.api.ok("GET", "/v1/encoders") == api.ok("GET", "/v1/encoders")
        assert laptop.api.ok("POST", "/v1/match", json=asked) == matches
