"""Scores, confusions and calibration."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...analytics import scoring
from .. import figures
from ..figures import MOST_FIGURES, PERCENT, Figure, titled
from ..html import Page

BINS, LEAST_IN_BIN = 10, 5


def evaluation(table: pd.DataFrame, outcomes: Mapping[str, scoring.Outcomes], classes: Sequence[str]) -> Page:
    leading = table[table["metric"] == table["metric"].iloc[0]]
    method, metric, value, low, high = leading.iloc[0][["method", "metric", "value", "low", "high"]]
    sure = [f"Its 95% interval runs from {low:.3f} to {high:.3f}, by resampling the texts that were tested."]
    for other, own, chance in leading.iloc[1:][["method", "value", "p_value"]].to_numpy():
        verdict = "unlikely to be chance" if chance < 0.05 else "which chance can explain"
        sure.append(f"{other} scores {own:.3f}, a difference {verdict} (p = {chance:.2g}).")
    metrics = table["metric"].unique()
    value_of, *ends = (table.pivot(index="metric", columns="method", values=own) for own in ("value", "low", "high"))
    value_of, lows, highs = (own.loc[metrics, list(outcomes)] for own in (value_of, *ends))
    shown = [figures.bars("Scores", "With 95% intervals.", value_of, {}, (lows, highs))]
    shown += [_confusion(name, own, classes) for name, own in outcomes.items() if classes][:MOST_FIGURES]
    if all("probability" in own and np.isfinite(own["probability"]).any() for own in outcomes.values()):
        shown.append(_calibration(outcomes))
    return Page("How far can it be trusted?", f"On these texts, the {metric} of {method} is {value:.3f}.", sure, shown)


def _confusion(method: str, outcomes: scoring.Outcomes, classes: Sequence[str]) -> Figure:
    counts = pd.DataFrame(scoring.confusion(outcomes, len(classes)), list(classes), list(classes))
    used = (counts.sum(axis=0) + counts.sum(axis=1)).to_numpy() > 0
    caption = "The texts of each true class, by the answer that they got."
    return figures.heatmap(f"Confusions of {method}", caption, counts.loc[used, used], ",", "Answer", "Truth")


def _calibration(outcomes: Mapping[str, scoring.Outcomes]) -> Figure:
    traces = [figures.segments([[(0, 0), (1, 1)]])]
    for at, (method, own) in enumerate(outcomes.items()):
        answers = pd.DataFrame({"said": own["probability"], "right": own["truth"] == own["answer"]}).sort_values("said")
        count = int(np.clip(len(answers) // LEAST_IN_BIN, 1, BINS))
        bins = answers.groupby(np.arange(len(answers)) * count // len(answers)).mean()
        line = {"x": bins["said"], "y": bins["right"], "line": {"color": figures.colour(at)}, "cliponaxis": False}
        traces.append({"type": "scatter", "mode": "lines+markers", "name": method, **line})
    x, y = (titled(name, range=[0, 1.02]) | PERCENT for name in ("Probability given", "Right"))
    caption = "Answers in groups of equal size. On the diagonal, a probability means what it says."
    return Figure("Calibration", caption, traces, figures.layout(x, y, showlegend=True))
