"""What every app runs on: HTTP, jobs, the store, settings and logs."""
