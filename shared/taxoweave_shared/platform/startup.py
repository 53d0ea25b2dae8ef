"""What any process does before it uses a data folder and a store."""

from taxoweave_shared.platform import scratch
from taxoweave_shared.platform.disk import make_private
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.store.upgrade import claim


def open_data(work: Work) -> None:
    make_private(work.settings.data)
    scratch.use(work.settings.scratch)
    scratch.clear_abandoned(work.settings.scratch)
    claim(work.store)
