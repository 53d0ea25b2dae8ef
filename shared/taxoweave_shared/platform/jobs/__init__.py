"""Long work: a durable queue, and the child processes that compute."""
