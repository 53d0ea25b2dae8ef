"""The arithmetic of crosswalks, as plain functions with no files, database or HTTP."""
