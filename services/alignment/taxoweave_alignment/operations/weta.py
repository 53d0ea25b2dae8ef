"""WETA's lists and their blend."""

from threadpoolctl import threadpool_limits

from taxoweave_alignment.weta.blend import blend_lists
from taxoweave_alignment.weta.lists import Weta
from taxoweave_shared.contracts.alignment.weta import Blend, Shortlist
from taxoweave_shared.contracts.values import Suggested
from taxoweave_shared.platform.jobs.work import Work


def shortlist(request: Shortlist, work: Work) -> Suggested:
    source, target = work.taxonomy(request.source), work.taxonomy(request.target)
    weta = Weta(source, target, work.vectors(request.vectors), request.level)
    # On one thread, a seed gives one result however many cores there are.
    with threadpool_limits(1):
        if request.approach == "hierarchy":
            listed = weta.hierarchy_list(request.top)
        else:
            known = work.mappings(request.known)
            listed = weta.classifier_list(request.top, request.classifier, known, request.seed)
    asked = {source[at].id for at in source.at_level(request.source_level, with_deprecated=True)}
    return work.suggest([each for each in listed if each.source_id in asked])


def blend(request: Blend, work: Work) -> Suggested:
    lists = work.suggestions(request.hierarchy), work.suggestions(request.classifier)
    return work.suggest(blend_lists(*lists, request.top))
