"""The fields' metrics, with bootstrap intervals and a paired test."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from .arrays import Flags, Floats, Indexes, members, ratio

# Columns of equal length, with a row for each thing that was decided.
Outcomes = Mapping[str, NDArray[Any]]
Metric = Callable[[Outcomes], float]

RESAMPLINGS = 1000
SURE = 0.9


def summary(outcomes: Mapping[str, Outcomes], metrics: Mapping[str, Metric], units: Indexes, seed: int) -> pd.DataFrame:
    """For each method and metric: the value, its 95% interval, and the p-value of its difference from the first method.

    Rows of one unit are resampled together, and every method sees the same resamplings.
    """
    random, grouped = np.random.default_rng(seed), members(units)
    values = np.empty((1 + RESAMPLINGS, len(outcomes), len(metrics)))
    for draw in range(1 + RESAMPLINGS):
        chosen = random.integers(len(grouped), size=len(grouped)) if draw else np.arange(len(grouped))
        rows = np.concatenate([grouped[unit] for unit in chosen.tolist()])
        drawn = [{name: column[rows] for name, column in own.items()} for own in outcomes.values()]
        values[draw] = [[metric(own) for metric in metrics.values()] for own in drawn]
    table = []
    for m, method in enumerate(outcomes):
        for k, metric in enumerate(metrics):
            drawn_values, lead = values[1:, m, k], values[1:, m, k] - values[1:, 0, k]
            low, high = pd.Series(drawn_values).quantile([0.025, 0.975])
            rarer = min(np.sum(lead <= 0), np.sum(lead >= 0))
            p_value = (
                min(1, 2 * (rarer + 1) / (np.isfinite(lead).sum() + 1)) if m and np.isfinite(lead).any() else np.nan
            )
            table.append((method, metric, values[0, m, k], low, high, p_value))
    return pd.DataFrame(table, columns=["method", "metric", "value", "low", "high", "p_value"])


def _mean(values: NDArray[Any]) -> float:
    return float(values.mean()) if len(values) else np.nan


def mean_of(column: str) -> Metric:
    return lambda own: _mean(own[column])


def accuracy(own: Outcomes) -> float:
    return _mean(own["truth"] == own["answer"])


def macro_f1(own: Outcomes, counted: Floats | None = None) -> float:
    """Over the classes in the truth, which are numbered from 0, or only the `counted` ones of them."""
    truth, answer = own["truth"], own["answer"]
    size = max(truth.max(), answer.max()) + 1
    right, true, given = (np.bincount(values, minlength=size) for values in (truth[truth == answer], truth, answer))
    return _mean(ratio(2 * right, true + given)[(true if counted is None else true * counted[:size]) > 0])


def confusion(own: Outcomes, size: int) -> Indexes:
    """A row for each true class, and a column for each answer."""
    return np.bincount(own["truth"] * size + own["answer"], minlength=size**2).reshape(size, size)


def absolute_error(own: Outcomes, values: Floats) -> float:
    return _mean(np.abs(values[own["truth"]] - values[own["answer"]]))


def share_errors(counts: Floats, shares: Floats, low: Floats, high: Floats) -> dict[str, NDArray[Any]]:
    """For each group, from its true counts. For the divergence, both shares are smoothed by 1 / 2n."""
    truth, smoothing = counts / counts.sum(axis=1, keepdims=True), 0.5 / counts.sum(axis=1, keepdims=True)
    smooth = ((own + smoothing) / (1 + counts.shape[1] * smoothing) for own in (truth, shares))
    return {
        "kld": special.rel_entr(*smooth).sum(axis=1),
        "absolute error": np.abs(truth - shares).mean(axis=1),
        "covered": ((low <= truth + 1e-9) & (truth - 1e-9 <= high)).mean(axis=1),
    }


def rmse(own: Outcomes) -> float:
    return float(np.sqrt(_mean((own["truth"] - own["answer"]) ** 2)))


def auc(own: Outcomes) -> float:
    same = own["same"]
    lead = pd.Series(own["chance"]).rank().to_numpy()[same].sum() - same.sum() * (same.sum() + 1) / 2
    return float(ratio(lead, same.sum() * (~same).sum(), np.nan))


def c_at_1(own: Outcomes) -> float:
    """A case that is left at 0.5 is worth the accuracy on all."""
    return accuracy(own) * (1 + _mean(own["chance"] == 0.5))


def cost_of_ratios(log_ratios: Floats, same: Flags) -> float:
    """The cost of the ratios in bits: 0 if they are perfect, and 1 if they are always 1."""
    costs = np.logaddexp(0, np.where(same, -log_ratios, log_ratios)) / np.log(2)
    return float(costs[same].mean() + costs[~same].mean()) / 2


def cllr(own: Outcomes) -> float:
    return cost_of_ratios(special.logit(own["chance"]), own["same"]) if 0 < own["same"].mean() < 1 else np.nan


def bcubed_f(own: Outcomes) -> float:
    """From each text's precision and recall; the mean over the problems."""
    _, problem, sizes = np.unique(own["problem"], return_inverse=True, return_counts=True)
    precision, recall = (np.bincount(problem, own[part]) / sizes for part in ("precision", "recall"))
    return float(np.average(2 * precision * recall / (precision + recall), weights=np.bincount(problem, own["weight"])))


def bcubed(truth: Indexes, clusters: Indexes) -> dict[str, NDArray[Any]]:
    """For each text, the share of its cluster that is by its author, and of its author's texts that are in it."""
    both = np.unique(truth * (clusters.max() + 1) + clusters, return_inverse=True)[1]
    shared = np.bincount(both)[both]
    return {"precision": shared / np.bincount(clusters)[clusters], "recall": shared / np.bincount(truth)[truth]}


CALIBRATION: dict[str, Metric] = {
    "share at 90% or more": lambda own: _mean(own["probability"] >= SURE),
    "accuracy at 90% or more": lambda own: _mean((own["truth"] == own["answer"])[own["probability"] >= SURE]),
}
CLASSES: dict[str, Metric] = {"accuracy": accuracy, "macro-f1": macro_f1, **CALIBRATION}
VERDICTS: dict[str, Metric] = {
    "auc × c@1": lambda own: auc(own) * c_at_1(own),
    "auc": auc,
    "c@1": c_at_1,
    "cllr": cllr,
    "cannot tell": lambda own: _mean(own["chance"] == 0.5),
    "false same": lambda own: _mean(own["chance"][~own["same"]] > 0.5),
    "false different": lambda own: _mean(own["chance"][own["same"]] < 0.5),
    **CALIBRATION,
}
ON_ONE_SUBJECT: dict[str, Metric] = {"false same on one subject": lambda own: _mean(own["chance"][own["near"]] > 0.5)}
SHARES: dict[str, Metric] = {
    "kld": mean_of("kld"),
    "absolute error": mean_of("absolute error"),
    "coverage of the 90% intervals": mean_of("covered"),
}
KEYWORDS: dict[str, Metric] = {
    "f1": lambda own: float(ratio(2 * own["right"].sum(), own["given"].sum() + own["true"].sum())),
    "precision": lambda own: float(ratio(own["right"].sum(), own["given"].sum())),
    "recall": lambda own: float(ratio(own["right"].sum(), own["true"].sum())),
}
CLUSTERS: dict[str, Metric] = {
    "bcubed-f": bcubed_f,
    "bcubed-precision": mean_of("precision"),
    "bcubed-recall": mean_of("recall"),
}
