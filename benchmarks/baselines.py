"""The attribution methods that a user would otherwise run."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

DELTA_WORDS = 500
# Hashed, so that each text is counted once however many splits it is in.
HASHED = {"n_features": 2**24, "alternate_sign": False, "norm": None}
GRAMS = HashingVectorizer(analyzer="char", ngram_range=(3, 5), **HASHED)
WORDS = HashingVectorizer(token_pattern=r"[^\W\d_]+", **HASHED)


def character_svm(known: Sequence[str], authors: Sequence[str], unknown: Sequence[str]) -> list[str]:
    """A linear SVM on tf-idf of the character 3- to 5-grams that two known texts have."""
    counts = _counts(GRAMS, [*known, *unknown])
    counts = counts[:, np.flatnonzero(counts[: len(known)].getnnz(axis=0) > 1)]
    svm = make_pipeline(TfidfTransformer(sublinear_tf=True), LinearSVC(class_weight="balanced", random_state=0))
    return list(svm.fit(counts[: len(known)], authors).predict(counts[len(known) :]))


def burrows_delta(known: Sequence[str], authors: Sequence[str], unknown: Sequence[str]) -> list[str]:
    """The author of the nearest known text, by Manhattan distance over z-scores of the commonest words."""
    counts = _counts(WORDS, [*known, *unknown])
    commonest = np.argsort(-counts[: len(known)].sum(axis=0).A1, kind="stable")[:DELTA_WORDS]
    shares = counts[:, commonest].toarray() / np.maximum(counts.sum(axis=1).A, 1)
    scores = shares / np.maximum(shares[: len(known)].std(axis=0), 1e-12)
    return [authors[index] for index in cdist(scores[len(known) :], scores[: len(known)], "cityblock").argmin(axis=1)]


def forget_counts() -> None:
    _counted.cache_clear()


def _counts(vectorizer: HashingVectorizer, texts: Sequence[str]) -> sparse.csr_matrix:
    return sparse.vstack([_counted(vectorizer, text) for text in texts], format="csr")


@cache
def _counted(vectorizer: HashingVectorizer, text: str) -> sparse.csr_matrix:
    return vectorizer.transform([text])


BASELINES = {"SVM": character_svm, "Delta": burrows_delta}
