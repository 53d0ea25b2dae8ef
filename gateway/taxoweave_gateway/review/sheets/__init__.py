"""Reviewing in a spreadsheet: suggestions go out with empty columns, and come back as votes."""
