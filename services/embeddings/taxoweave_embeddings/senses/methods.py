"""The ways to give each concept a vector: of unit length, or zero if the model knows nothing."""

from collections.abc import Callable

from taxoweave_embeddings.models import Model
from taxoweave_embeddings.senses.deconf import deconflate
from taxoweave_embeddings.senses.description import from_descriptions
from taxoweave_embeddings.senses.nasari import from_specific_words
from taxoweave_shared.contracts.embeddings.senses import ConceptMethod
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import Matrix

METHODS: dict[ConceptMethod, Callable[[Taxonomy, Model], Matrix]] = {
    "deconf": deconflate,
    "nasari": from_specific_words,
    "description": from_descriptions,
}
