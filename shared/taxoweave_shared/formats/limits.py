"""How much is read before input is refused. Each is far above real use."""

TAXONOMY_BYTES = 2 << 30
"""Unpacked size of a taxonomy, a table or a set of mappings."""
CORPUS_BYTES = 64 << 30
LINE_CHARACTERS = 64 << 20
"""One line of text, and so one document or cell."""
CELLS = 50_000_000
"""The rectangles that a workbook's sheets span, together."""
SPARSENESS = 100
"""The cells that they may span for each filled one, once past `GRACE_CELLS`."""
GRACE_CELLS = 10_000_000
DATA_ROWS = 5_000_000
"""A table to convert by a crosswalk, which may have `CELLS` cells."""
SHARES = 10_000_000
"""The parts that its rows split into, once they are summed by group and code."""
PATHS = 2_000_000
"""The ways through two crosswalks that are chained."""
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
ELEMENT_NESTING = 200
"""Elements within each other in any other XML, and collections in YAML."""
ALIAS_EXPANSION = 20
"""How many times its own length a YAML document may be with its aliases spelt out."""
ENTITY_CHARACTERS = 256
