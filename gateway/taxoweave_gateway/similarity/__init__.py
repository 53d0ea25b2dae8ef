"""How alike two words or concepts are."""
