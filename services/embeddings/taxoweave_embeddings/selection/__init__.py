"""The criteria by which a taxonomy chooses among word models."""
