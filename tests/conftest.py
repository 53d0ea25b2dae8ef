from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from taxoweave_shared.store.artifacts import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data sets are not in ../shared/data")
    return folder


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "artifacts")
