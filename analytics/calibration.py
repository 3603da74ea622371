"""From scores to probabilities, as far as tests on held-out works bear them out."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import optimize, special

from .arrays import Flags, Floats, Indexes

# The logits for a standard deviation of each kind of score before any test, and how far tests may move them.
USUAL_SLOPES = np.array([1.1, 0.2])
LEEWAY = 0.5
WIDE_LEEWAY = 2.0
# Each test of an author's own works lets this many tests of others' vouch for an answer that names that author.
VOUCHED = 10


@dataclass(frozen=True)
class Calibration:
    """`slopes` weighs the kinds of scores. `tests` counts, for each author, the held-out works behind them."""

    slopes: Floats
    tests: Indexes

    def logits(self, scores: Floats) -> Floats:
        """`scores` has a row for each text, a column for each author, and a layer for each kind of score."""
        return scores @ self.slopes

    def of_one_score(self, scores: Floats) -> Floats:
        """The probabilities from a single kind of score."""
        return self.probabilities(self.logits(scores[:, :, None]), np.zeros(len(scores), dtype=bool))

    def probabilities(self, logits: Floats, untested: Flags) -> Floats:
        """By the rule of succession, n tests leave a chance of 1 / (n + 2) that the scores mean nothing."""
        earned = np.minimum(self.tests.sum(), VOUCHED * self.tests)[logits.argmax(axis=1)]
        doubt = 1 / (np.where(untested, 0, earned)[:, None] + 2)
        probabilities: Floats = (1 - doubt) * special.softmax(logits, axis=1) + doubt / logits.shape[1]
        return probabilities


def calibrate(
    scores: Floats, authors: Indexes, works: Indexes, usual: Floats = USUAL_SLOPES, leeway: float = LEEWAY
) -> Calibration:
    """Fit the slopes to the held-out scores of samples. Each work counts once, and the authors equally."""
    _, first, work, parts = np.unique(works, return_index=True, return_inverse=True, return_counts=True)
    tests = np.bincount(authors[first], minlength=scores.shape[1])
    weights = 1 / (parts[work] * tests[authors]) * len(first) / max(1, np.count_nonzero(tests))
    true = scores[np.arange(len(authors)), authors]

    def loss(shift: Floats) -> tuple[float, Floats]:
        slopes = usual * np.exp(shift)
        logits = scores @ slopes
        expected = np.einsum("sa,sak->sk", special.softmax(logits, axis=1), scores)
        misfit = weights @ (special.logsumexp(logits, axis=1) - true @ slopes)
        return misfit + shift @ shift / (2 * leeway**2), weights @ (expected - true) * slopes + shift / leeway**2

    best = optimize.minimize(loss, np.zeros(len(usual)), jac=True, method="L-BFGS-B")
    return Calibration(usual * np.exp(best.x), tests)


def calibrate_one_score(held_out: Floats, classes: Indexes, works: Indexes, typical: Floats) -> Calibration:
    """For a method whose scores have no known scale. Only their spread in some `typical` rows is taken on trust."""
    spread = max(float(np.sqrt(typical.var(axis=1).mean())), 1e-9)
    return calibrate(held_out[:, :, None], classes, works, np.array([1 / spread]), WIDE_LEEWAY)


def ranking(classes: NDArray[Any], logits: Floats, probabilities: Floats, calibration: Calibration) -> pd.DataFrame:
    """For each text the two likeliest authors, and whether any test backs the first."""
    first, second = rivals(logits).T
    rows = np.arange(len(logits))
    return pd.DataFrame(
        {
            "author": classes[first],
            "probability": probabilities[rows, first],
            "runner_up": classes[second],
            "runner_up_probability": probabilities[rows, second],
            "tested": calibration.tests[first] > 0,
        }
    )


def rivals(logits: Floats) -> Indexes:
    return np.argsort(-logits, axis=1, kind="stable")[:, :2]
