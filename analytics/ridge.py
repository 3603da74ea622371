"""Ridge classification and regression, with exact scores for samples that it has not seen."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from .arrays import Floats, Indexes, Matrix, gram, members

PENALTY = 0.02
# A typical spread of scores over other authors' texts, per unit of weight, and how many samples it counts for.
USUAL_SPREAD = 0.04
USUAL_SAMPLES = 3
PENALTIES = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
INTERCEPT = 100
MOST_EXACT = 3000


@dataclass(frozen=True)
class Ridge:
    """A class's score is `similarities @ weights + offset`, in standard deviations above other classes' samples.

    Raw ridge scores favour whoever has the most text. The standardised ones do not.
    """

    weights: Floats
    offset: Floats


def fit_ridge(similarities: Floats, classes: Indexes, groups: Indexes) -> tuple[Ridge, Floats]:
    """The model, and each sample's scores from the model fitted without the sample's group."""
    targets = np.eye(classes.max() + 1)[classes]
    # The one that is added to every similarity gives the model an intercept.
    system = similarities.astype(np.float64) + 1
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


@dataclass(frozen=True)
class TunedRidge:
    """Ridge regression on sparse vectors, with the penalty that errs least on held-out rows."""

    weights: Floats
    offset: Floats
    held_out: Floats

    @classmethod
    def of(cls, vectors: Matrix, targets: Floats) -> "TunedRidge":
        """Exact, with each row held out in turn, for as many rows as an all-pairs matrix suits."""
        if len(targets) > MOST_EXACT:
            return cls._iterative(vectors, targets)
        # A large constant added to every similarity is an intercept that the penalty hardly touches.
        values, basis = linalg.eigh(gram(vectors).astype(np.float64) + INTERCEPT)
        rotated, best = basis.T @ targets, None
        for penalty in PENALTIES:
            dual = basis @ (rotated / (values + penalty)[:, None])
            errors = dual / (basis**2 @ (1 / (values + penalty)))[:, None]
            if best is None or np.sum(errors**2) < np.sum(best[1] ** 2):
                best = dual, errors
        assert best
        return cls((vectors.T @ best[0]).astype(np.float32), INTERCEPT * best[0].sum(axis=0), targets - best[1])

    @classmethod
    def _iterative(cls, vectors: Matrix, targets: Floats) -> "TunedRidge":
        from sklearn import linear_model, model_selection

        model, folds = linear_model.Ridge(alpha=1, tol=1e-3), model_selection.KFold(3, shuffle=True, random_state=0)
        held_out = model_selection.cross_val_predict(model, vectors, targets, cv=folds).reshape(targets.shape)
        model.fit(vectors, targets)
        return cls(model.coef_.reshape(targets.shape[1], -1).T, np.atleast_1d(model.intercept_), held_out)
