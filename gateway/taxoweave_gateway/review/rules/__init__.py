"""What a log of votes decides, as plain functions with no database and no HTTP."""
