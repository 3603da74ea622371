"""From features of a case to a likelihood ratio that says no more than its reference supports."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Indexes, ratio

FOLDS = 5
# The regression's strength is shared among its features, which mostly say the same.
STRENGTH = 4


@dataclass(frozen=True)
class Ratios:
    """The natural logarithm of the ratio is linear in the features. The reference supports `least` to `most`."""

    weights: Floats
    offset: float
    least: float
    most: float

    def apply(self, features: Floats) -> Floats:
        return features @ self.weights + self.offset


def fit_ratios(features: Floats, same: Flags, groups: Indexes) -> tuple[Ratios, Floats]:
    """The model, and each case's log ratio when its group is held out.

    Held-out scores set the scale. With n independent cases of one kind, no ratio against that kind exceeds n + 1.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

    mean, scale = features.mean(axis=0), ratio(1, features.std(axis=0))
    standard = (features - mean) * scale
    model = LogisticRegression(C=STRENGTH / features.shape[1], class_weight="balanced")
    counts = [len(np.unique(groups[kind])) for kind in (same, ~same)]
    folds = StratifiedGroupKFold(min(FOLDS, *counts))
    scores = cross_val_predict(model, standard, same, groups=groups, cv=folds, method="decision_function")
    spread = max(scores.std(), 1e-9)
    platt = LogisticRegression(class_weight="balanced").fit(scores[:, None] / spread, same)
    # A score that points the wrong way on held-out cases has found nothing.
    slope, shift = (platt.coef_[0, 0] / spread, platt.intercept_[0]) if platt.coef_[0, 0] > 0 else (0, 0)
    weights = slope * model.fit(standard, same).coef_[0] * scale
    offset = float(slope * model.intercept_[0] + shift - mean @ weights)
    ratios = Ratios(weights, offset, float(-np.log(counts[0] + 1)), float(np.log(counts[1] + 1)))
    return ratios, slope * scores + shift
