"""What Prometheus can scrape from a process."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter(
    "taxoweave_requests", "Requests that were answered.", ["method", "route", "status"]
)
REQUEST_SECONDS = Histogram("taxoweave_request_seconds", "Time to answer.", ["method", "route"])
JOBS = Counter("taxoweave_jobs", "Jobs and flows that ended here.", ["queue", "outcome"])
JOB_SECONDS = Histogram(
    "taxoweave_job_seconds",
    "Time from a job's start to its end.",
    ["queue"],
    buckets=[0.1, 1, 10, 60, 300, 1800, 7200],
)
JOBS_RUNNING = Gauge("taxoweave_jobs_running", "Jobs and flows that are running here.", ["queue"])
JOBS_QUEUED = Gauge("taxoweave_jobs_queued", "Jobs and flows that wait for a worker.", ["queue"])
