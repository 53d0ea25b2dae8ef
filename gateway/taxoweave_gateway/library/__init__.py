"""What users store: uploads, their names and versions, browsing and deletion."""
