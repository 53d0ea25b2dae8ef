"""How much is read before input is refused. Each is far above real use."""

TAXONOMY_BYTES = 2 << 30
"""Unpacked size of a taxonomy, a table or a set of mappings."""
CORPUS_BYTES = 64 << 30
LINE_CHARACTERS = 64 << 20
"""One line of text, and so one document or cell."""
CELLS = 50_000_000
"""The rectangle that a workbook's sheet spans."""
COLUMNS = 1_000
FILES = 100_000
CONCEPTS = 5_000_000
DEPTH = 1_000
EXPANSION = 250
"""Text packs about fivefold, and the most repetitive RDF about fiftyfold."""
GRACE_BYTES = 64 << 20
"""The unpacked size below which any expansion is harmless. It grows with the larger limits."""
NESTING = 2_500
"""Elements or brackets within each other in RDF. A level of concepts may take two."""
ENTITY_CHARACTERS = 256
