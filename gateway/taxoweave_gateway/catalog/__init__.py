"""The gateway's database: names, runs and whatever else is not an immutable artifact."""
