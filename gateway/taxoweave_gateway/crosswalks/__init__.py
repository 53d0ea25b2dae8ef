"""Using a crosswalk: checking, weighing, inverting, chaining and publishing it, and recoding."""
