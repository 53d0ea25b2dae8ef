"""The tuned numbers of the measures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    # ADW. A walk 50 times as fine, and 5 times as long a signature, agree no better with people.
    signature_length: int = 1000
    pagerank_tolerance: float = 1e-4
    # The hybrid's weights of jcn, the senses' cosine and the words' cosine, as fitted by
    # `python -m benchmarks senses_fit`.
    hybrid_weights: tuple[float, float, float] = (0.44, 0.18, 0.38)
    rank_discount: float = 0.1  # Set by inspection: raters think of a word's usual senses.
    # From the same script: a sense's odds are exp(context_weight * cosine) / rank ** rank_weight.
    context_weight: float = 4.4
    rank_weight: float = 1.8


DEFAULT_PARAMETERS = Parameters()
