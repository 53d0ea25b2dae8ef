"""What the calls return. Each result shows itself, becomes a data frame, and saves itself."""

from taxoweave.results.library import Corpus, Mappings, Model, Taxonomy
from taxoweave.results.reviews import Review
from taxoweave.results.runs import Run
from taxoweave.results.tables import Report, Table

__all__ = ["Corpus", "Mappings", "Model", "Report", "Review", "Run", "Table", "Taxonomy"]
