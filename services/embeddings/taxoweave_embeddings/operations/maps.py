"""Drawing a model."""

from taxoweave_embeddings.maps import term_map
from taxoweave_embeddings.operations.words import model_of
from taxoweave_shared.contracts.embeddings.maps import DrawMap, Map
from taxoweave_shared.platform.jobs.work import Work


def draw(request: DrawMap, work: Work) -> Map:
    model, taxonomy = model_of(request.model, work), work.taxonomy(request.taxonomy)
    return Map(points=term_map(model, taxonomy, request.limit, request.seed))
