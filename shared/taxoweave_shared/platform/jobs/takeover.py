"""Puts back in the queue the jobs that no live process is working on."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Container

from dbos import DBOS

from taxoweave_shared.platform.jobs.database import JobDatabase
from taxoweave_shared.platform.logs import log

_ROUND_SECONDS = 2
# After the database restarts, live workers need a round or two to show themselves again.
_ROUNDS_OF_DOUBT = 3


async def take_over(database: JobDatabase, queues: Collection[str], mine: Container[str]) -> None:
    """Watch until cancelled. `mine` has the jobs that this process is carrying out."""
    doubts: dict[tuple[str, str], int] = {}
    # An outcome that is only slow to write looks the same, so a job gets more time each time.
    taken: Counter[str] = Counter()
    while True:
        await asyncio.sleep(_ROUND_SECONDS)
        try:
            orphans = await asyncio.to_thread(_orphans, database, queues, mine)
            doubts = {orphan: doubts.get(orphan, 0) + 1 for orphan in orphans}
            for (job, worker), rounds in doubts.items():
                if rounds >= _ROUNDS_OF_DOUBT * 2 ** taken[job]:
                    taken[job] += 1
                    log("taking over", logging.WARNING, job=job, worker=worker)
                    await _requeue(job, worker, database)
        except Exception as error:
            doubts = {}
            log("the job database cannot be checked", logging.WARNING, cause=str(error))


def _orphans(
    database: JobDatabase, queues: Collection[str], mine: Container[str]
) -> list[tuple[str, str]]:
    """A dead worker's jobs, and any of this one's whose outcome could not be written."""
    database.beat()
    pending = DBOS.list_workflows(
        status="PENDING", queue_name=list(queues), load_input=False, load_output=False
    )
    jobs = [(each.workflow_id, str(each.executor_id)) for each in pending]
    others = {worker for _, worker in jobs} - {database.worker}
    alive = set(filter(database.is_alive, others))
    return [(job, worker) for job, worker in jobs if job not in mine and worker not in alive]


async def _requeue(job: str, worker: str, database: JobDatabase) -> None:
    if worker == database.worker:
        await DBOS.resume_workflow_async(job)
    else:
        await DBOS.recover_workflows_async([worker])
