"""Fits the audit's weights, on faults planted in taxonomies that its benchmark does not report."""

import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from benchmarks import planting, term_lists
from benchmarks.ranker.profiles import encoded
from benchmarks.ranker.tasks import taxonomy
from taxoweave_enrichment.audit.duplicates import Duplicates
from taxoweave_enrichment.audit.misplaced import Misplacements
from taxoweave_enrichment.audit.parents import Fits
from taxoweave_enrichment.audit.synonyms import Synonyms
from taxoweave_enrichment.audit.tree import Tree
from taxoweave_enrichment.structure.models import Choices, Features, Models, Values, Weights
from taxoweave_enrichment.structure.spaces import Rows, Spaces
from taxoweave_shared.model.glosses import texts_to_encode
from taxoweave_shared.model.taxonomy import Taxonomy

FOR_PARENTS = ("naics2017", "cp2011", "onet-2019", "human")
BARE = (("wordnet.zip", "artifact.n.01", 3000), ("acm-ccs-2012.xml", None, 3000))
"""Parts of published files, as taxonomies that have labels alone."""
FOR_DUPLICATES = ("onet-2019", "human", "mouse", "naics2017", "cp2011")
FOR_SYNONYMS = ("onet-2019", "human", "mouse")
FAULTS = 150
NETWORKS, UNITS, EPOCHS = 3, 10, 25

Examples = tuple[Features, NDArray[np.bool_]]


def fit() -> None:
    save("audit", {"encoder": fitted(True), "spelling": fitted(False)})


def save(job: str, models: dict[str, Models]) -> None:
    rounded = json.loads(json.dumps(models), parse_float=lambda text: round(float(text), 3))
    path = Path(str(files("taxoweave_enrichment.structure"))) / f"{job}.json"
    path.write_text(json.dumps(rounded) + "\n")


def fitted(has_encoder: bool) -> Models:
    def seen(sound: Taxonomy, spoilt: Taxonomy) -> tuple[Spaces, Tree]:
        vectors = encoded(texts_to_encode(sound)) if has_encoder else None
        return Spaces(spoilt, vectors), Tree(spoilt)

    def parents() -> Models:
        """A network learns to tell each concept's own parent from a decoy."""
        sound = [*map(taxonomy, FOR_PARENTS), *(term_lists.bare(*each) for each in BARE)]
        views = (seen(each, each) for each in sound)
        fits = [Fits(spaces, tree, decoys(tree)) for spaces, tree in views]
        weights = conditional([each.choices for each in fits], [each.is_present for each in fits])
        examples = []
        for each in fits:
            judge = Misplacements(each, weights)
            wrong = (decoys(each.tree)[each.concept] == each.parent) & ~each.is_present
            rows = np.concatenate([judge.links, np.flatnonzero(wrong)])
            examples.append((judge.features(rows), wrong[rows]))
        return {"parent": weights, **perceptron("misplaced", examples, penalty=0.03)}

    def duplicates(name: str) -> Examples:
        spoilt, truth = planting.duplicated(taxonomy(name), 0, FAULTS, kept=0.4, copied=0.15)
        if not any(concept.labels[1:] for concept in spoilt):
            spoilt, truth = planting.duplicated(taxonomy(name), 0, FAULTS // 4)
        found = Duplicates(*seen(taxonomy(name), spoilt))
        pairs = zip(found.lesser, found.greater, strict=True)
        return found.features(), np.array(
            [truth.get(spoilt[a].id) == spoilt[b].id for a, b in pairs]
        )

    def synonyms(name: str) -> Examples:
        spoilt, truth = planting.mislabelled(taxonomy(name), 0, FAULTS)
        found = Synonyms(*seen(taxonomy(name), spoilt))
        right = [truth.get(f"{spoilt[a].id} {text}") == spoilt[b].id for a, text, b in found.cases]
        return found.features(), np.array(right)

    concepts = sum(len(taxonomy(name)) for name in FOR_DUPLICATES)
    labels = sum(len(each.labels) - 1 for name in FOR_SYNONYMS for each in taxonomy(name))
    return {
        **parents(),
        "duplicate": likelihood_ratio(map(duplicates, FOR_DUPLICATES), concepts),
        "synonym": likelihood_ratio(map(synonyms, FOR_SYNONYMS), labels),
    }


def decoys(tree: Tree) -> Rows:
    """A wrong parent at the right level for each concept: mostly any, or else one near by."""
    random, found = np.random.default_rng(0), tree.up.copy()
    for at in np.flatnonzero(tree.level > 1):
        possible, kind = tree.level == tree.level[at] - 1, random.random()
        if kind > 0.03:
            possible &= tree.children > 0
        if kind > 0.93:
            possible &= tree.top == tree.top[at]
        found[at] = random.choice(np.flatnonzero(possible))
    return found


def conditional(groups: Sequence[Choices], right: Sequence[NDArray[np.bool_]]) -> Weights:
    """One conditional logit model of the choices in several taxonomies."""
    joined = Choices(
        np.concatenate([each.chooser + at * 100_000 for at, each in enumerate(groups)]),
        np.concatenate([each.option for each in groups]),
        {name: np.concatenate([e.features[name] for e in groups]) for name in groups[0].features},
    )
    return joined.fit(np.concatenate(right), dict.fromkeys(joined.features, 0.0), firmness=0.3)


def perceptron(name: str, examples: Iterable[Examples], penalty: float) -> Models:
    """The mean of a few networks with one hidden layer, as `network` reads it."""
    names, values, right = _joined(examples)
    mean, scale = values.mean(axis=0), values.std(axis=0) + 0.02
    models, output = dict[str, Weights](), {"bias": 0.0}
    for seed in range(NETWORKS):
        model = MLPClassifier((UNITS,), alpha=penalty, learning_rate_init=0.005, random_state=seed)
        for _ in range(EPOCHS):
            model.partial_fit((values - mean) / scale, right, classes=[False, True])
        output["bias"] += float(model.intercepts_[1][0]) / NETWORKS
        for at, own in enumerate(model.coefs_[0].T / scale):
            unit, bias = f"{name} {len(models) + 1}", model.intercepts_[0][at] - own @ mean
            models[unit] = dict(zip(names, own.tolist(), strict=True)) | {"bias": float(bias)}
            output[unit] = float(model.coefs_[1][at, 0]) / NETWORKS
    return models | {name: output}


def likelihood_ratio(examples: Iterable[Examples], among: int) -> Weights:
    """A logistic regression, without the odds of a fault `among` all that could have had one."""
    names, values, right = _joined(examples)
    mean, scale = values.mean(axis=0), values.std(axis=0) + 0.02
    model = LogisticRegression(C=0.3, max_iter=500).fit((values - mean) / scale, right)
    weights, odds = model.coef_[0] / scale, right.sum() / (among - right.sum())
    bias = float(model.intercept_[0] - weights @ mean - np.log(odds))
    return dict(zip(names, weights.tolist(), strict=True)) | {"bias": bias}


def _joined(examples: Iterable[Examples]) -> tuple[list[str], Values, NDArray[np.bool_]]:
    tables, answers = zip(*examples, strict=True)
    names = [name for name in tables[0] if name != "bias"]
    values = np.column_stack([np.concatenate([t[name] for t in tables]) for name in names])
    return names, values.astype(np.float64), np.concatenate(answers)


if __name__ == "__main__":
    fit()
