"""NEO's comparison of terms and concepts by their skills."""

from scipy.sparse import csr_array

from taxoweave_enrichment import neo
from taxoweave_enrichment.operations.artifacts import (
    documents_of,
    load_matrices,
    load_terms,
    save_matrices,
    save_terms,
)
from taxoweave_enrichment.operations.mentions import matcher_of
from taxoweave_shared.contracts.enrichment.terms import Ads, Compare, Found, Profile, ProfileShard
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.platform.jobs.work import Work


def profile(request: ProfileShard, work: Work) -> Profile:
    mentions = _skill_mentions(request, request.shard, work)
    return Profile(profile=save_matrices("profile", {"mentions": mentions}, work))


def compare(request: Compare, work: Work) -> Found:
    terms = load_terms(request.terms, work)
    taxonomy, skills = work.taxonomy(request.taxonomy), work.taxonomy(request.skills)
    shards = range(len(work.corpus(request.corpus).shards))
    stored = (load_matrices("profile", each, work)["mentions"] for each in request.profiles)
    counted = (_skill_mentions(request, shard, work) for shard in shards)
    total = csr_array((len(terms) + len(taxonomy) + 1, len(skills)))
    for part in stored if request.profiles else counted:
        if part.shape != total.shape:
            raise InvalidInput("a profile is not of these terms, concepts and skills")
        total += part
    if not total.nnz:
        raise InvalidInput("no label of the skills taxonomy occurs in the corpus")
    return save_terms(neo.compare(terms, taxonomy, skills, total), work)


def _skill_mentions(request: Ads, shard: int, work: Work) -> csr_array:
    corpus = work.corpus(request.corpus)
    title, description = corpus.field(request.field), corpus.field(request.skills_field)
    ads = (
        neo.Ad(document.get(title, ""), document.get(description, ""))
        for document in documents_of(corpus, shard, work)
    )
    if not (terms := load_terms(request.terms, work)):
        raise InvalidInput("there are no terms to compare")
    concepts, skills = (
        matcher_of(work.taxonomy(ref)) for ref in (request.taxonomy, request.skills)
    )
    return neo.skill_mentions(
        ads, Matcher(neo.as_concepts(terms), concepts.language), concepts, skills
    )
