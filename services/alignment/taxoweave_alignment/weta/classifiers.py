"""The classification approach: predict the candidate concept from a word's vector.

The classifiers' settings were set by inspection, to bound time and memory on large targets.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier

from taxoweave_alignment.weta.words import Ints
from taxoweave_shared.numeric.vectors import Matrix

Predict = Callable[[Matrix], Matrix]
FOLDS = 5
TOP = 5


def _network(examples: int, classes: int, seed: int) -> Any:
    # An epoch costs examples x classes. Small problems get many, and the largest a few.
    epochs = int(np.clip(3e8 / (examples * classes), 4, 100))
    return MLPClassifier(
        (256,),
        batch_size=min(int(np.clip(examples // 16, 4, 256)), examples),
        learning_rate_init=0.003,
        max_iter=epochs,
        random_state=seed,
    )


def _forest(examples: int, classes: int, seed: int) -> Any:
    # Every node holds a number for each class, so this bounds the forest's memory.
    leaves = max(2, 500_000 // classes)
    return RandomForestClassifier(50, max_leaf_nodes=leaves, criterion="entropy", random_state=seed)


def _svm(examples: int, classes: int, seed: int) -> Any:
    return SGDClassifier("hinge", alpha=1e-4, max_iter=10, tol=None, random_state=seed)


def _knn(examples: int, classes: int, seed: int) -> Any:
    return KNeighborsClassifier(min(25, examples), weights="distance")


CLASSIFIERS = {"network": _network, "forest": _forest, "svm": _svm, "knn": _knn}


def fit(name: str, vectors: Matrix, labels: Ints, classes: int, seed: int) -> Predict:
    """Return the classifier `name`, fitted to `vectors` and `labels`. It scores all `classes`."""
    seen = np.unique(labels)
    # Word vectors crowd into a narrow cone, which is slow to learn from.
    mean, scale = vectors.mean(axis=0), vectors.std() or 1
    model = CLASSIFIERS[name](len(labels), len(seen), seed)
    if len(seen) > 1:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            model.fit((vectors - mean) / scale, labels)

    def predict(queries: Matrix) -> Matrix:
        probabilities = np.zeros((len(queries), classes), np.float32)
        probabilities[:, seen] = (
            _probabilities(model, (queries - mean) / scale) if len(seen) > 1 else 1
        )
        return probabilities

    return predict


def cross_validate(vectors: Matrix, labels: Ints, classes: int, seed: int) -> dict[str, float]:
    """Each classifier's top-5 accuracy over five folds."""
    hits = dict.fromkeys(CLASSIFIERS, 0)
    if len(labels) >= FOLDS:
        for train, test in KFold(FOLDS, shuffle=True, random_state=seed).split(vectors):
            for name in CLASSIFIERS:
                probabilities = fit(name, vectors[train], labels[train], classes, seed)(
                    vectors[test]
                )
                best = np.argsort(-probabilities, axis=1, kind="stable")[:, :TOP]
                hits[name] += int((best == labels[test, None]).sum())
    return {name: count / len(labels) for name, count in hits.items()}


def _probabilities(model: Any, queries: Matrix) -> Any:
    if hasattr(model, "predict_proba"):
        return model.predict_proba(queries)
    margins = model.decision_function(queries)
    return softmax(margins if margins.ndim == 2 else np.column_stack([-margins, margins]), axis=1)
