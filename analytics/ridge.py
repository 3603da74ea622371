"""Ridge classification from similarities, with exact scores for samples that it has not seen."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from .arrays import Floats, Indexes, members

PENALTY = 0.02
# A typical spread of scores over other authors' texts, per unit of weight, and how many samples it counts for.
USUAL_SPREAD = 0.04
USUAL_SAMPLES = 3


@dataclass(frozen=True)
class Ridge:
    """A class's score is `similarities @ weights + offset`, in standard deviations above other classes' samples.

    Raw ridge scores favour whoever has the most text. The standardised ones do not.
    """

    weights: Floats
    offset: Floats


def fit_ridge(gram: Floats, classes: Indexes, groups: Indexes) -> tuple[Ridge, Floats]:
    """The model, and each sample's scores from the model fitted without the sample's group."""
    targets = np.eye(classes.max() + 1)[classes]
    # The one that is added to every similarity gives the model an intercept.
    system = gram.astype(np.float64) + 1
    system[np.diag_indices_from(system)] += PENALTY
    inverse = _inverse(system)
    weights = inverse @ targets
    held_out = targets.copy()
    for group in members(groups):
        held_out[group] -= np.linalg.solve(inverse[np.ix_(group, group)], weights[group])
    mean, spread = _over_other_classes(held_out, targets, weights)
    ridge = Ridge((weights / spread).astype(np.float32), (weights.sum(axis=0) - mean) / spread)
    return ridge, (held_out - mean) / spread


def _inverse(system: Floats) -> Floats:
    factor = linalg.cholesky(system.T, lower=True, overwrite_a=True, check_finite=False)
    lower, _ = linalg.lapack.dpotri(factor, lower=True, overwrite_c=True)
    inverse: Floats = lower + np.tril(lower, -1).T
    return inverse


def _over_other_classes(scores: Floats, targets: Floats, weights: Floats) -> tuple[Floats, Floats]:
    others = 1 - targets
    mean = (scores * others).sum(axis=0) / others.sum(axis=0)
    usual = USUAL_SPREAD**2 * np.abs((weights * targets).sum(axis=0))
    squares = (others * (scores - mean) ** 2).sum(axis=0)
    measured = np.log((squares + USUAL_SAMPLES * usual) / (others.sum(axis=0) - 1 + USUAL_SAMPLES)) / 2
    # Only what the amount of text explains is taken out: an author who is hard to mistake should stay so.
    amount = np.log(targets.sum(axis=0))
    amount -= amount.mean()
    slope = amount @ measured / (amount @ amount + 0.02 * len(amount))
    return mean, np.exp(measured.mean() + slope * amount)
