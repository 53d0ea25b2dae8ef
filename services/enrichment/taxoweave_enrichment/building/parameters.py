"""The numbers of building that are set by inspection. `build_weights` fits the others."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    general_terms: int = 8  # The most general terms of a list are possible parents of all.
    most_senses: int = 3  # Of the terms that share a label, so many are possible parents.
    genus_words: int = 3  # This many words before it halve the weight of a term in a definition.
    definition_characters: int = 400
    least_confidence: float = 0.1  # A weaker link is left out, however weak the others are.
    doubtful: float = 0.8  # A link below this confidence goes to the desk.
    options: int = 4  # The parents that the desk offers.
    heading_members: int = 3  # The fewest terms that get a heading.
    heading_likeness: float = 0.3  # The least cosine at which two terms go under one.
    poincare_dimensions: int = 10
    poincare_epochs: int = 50


DEFAULT_PARAMETERS = Parameters()
