"""Clusters, similar pairs and contrasts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse.linalg import eigsh

from ...analytics.clustering import StyleClusterer
from ...database.wording import counted
from .. import figures
from ..figures import HIDDEN, MOST_NAMES, Figure, titled
from ..figures import MOST_FIGURES as MOST_FIGURES
from ..html import Page
from ..trees import branches, rows_of

MOST_NAMED_LEAVES, MOST_IN_LEGEND = 100, 12


def clusters(table: pd.DataFrame, fitted: Sequence[tuple[str, StyleClusterer, list[str]]], on: str) -> Page:
    """`fitted` has the name, the model and the documents of each group, or of the first few."""
    sizes = table.groupby(list(table.filter(["group", "cluster"]))).size()
    answer = f"By {on}, the {counted(len(table), 'text')} fall into {counted(len(sizes), 'cluster')}"
    answer += f". The largest has {sizes.max():,}, and the smallest {sizes.min():,}."
    sure, shown = [], []
    for group, model, documents in fitted:
        clear = "the clusters are distinct" if model.is_clear() else "that is weak, so these may be no real groups"
        sure.append(f"The silhouette{group and ' of ' + group} is {model.silhouette_:.2f}, of at most 1: {clear}.")
        names, prefix = [documents[at] for at in model.sample_], group and f"{group}: "
        shown += [_map(prefix, model, names), _tree(prefix, model, names)]
    return Page("What belongs together?", answer, sure, shown)


def _tree(prefix: str, model: StyleClusterer, names: list[str]) -> Figure:
    tree = model.tree()
    rows, few = rows_of(tree), len(names) <= MOST_NAMED_LEAVES
    down = [rows[leaf] for leaf in range(len(names))]
    marker = {
        "color": list(map(figures.colour, model.labels_[model.sample_])),
        "size": 8 if few else 6,
        "symbol": "square",
    }
    leaves = {"type": "scatter", "mode": "markers", "x": [0] * len(names), "y": down, "marker": marker}
    traces = [figures.segments(branches(tree, rows), "#5b6775"), leaves | {"hovertext": names, "hoverinfo": "text"}]
    y = {"tickvals": down, "ticktext": list(map(figures.shortened, names)), "showgrid": False, "zeroline": False}
    y = (y if few else HIDDEN) | {"side": "right", "range": [len(names), -1]}
    frame = figures.layout(
        titled("Distance", autorange="reversed"), y, 90 + 18 * len(names) if few else 700, showlegend=False
    )
    return Figure(f"{prefix}Tree", "Texts that join further right are more alike. Drag to zoom.", traces, frame)


def _map(prefix: str, model: StyleClusterer, names: list[str]) -> Figure:
    """Classical scaling of the distances."""
    squares = model.distances_**2
    products = (squares.mean(axis=0) + squares.mean(axis=1, keepdims=True) - squares - squares.mean()) / 2
    values, vectors = eigsh(products + np.eye(len(names)), 2, which="LA", v0=np.cos(np.arange(len(names))))
    y, x = (vectors * np.sqrt(np.maximum(values - 1, 0))).T
    labels, traces = model.labels_[model.sample_], []
    for label in np.unique(labels).tolist():
        own = np.flatnonzero(labels == label)
        name = f"{label + 1}: {model.words_[label]}" if hasattr(model, "words_") else f"cluster {label + 1}"
        trace = {
            "type": "scatter",
            "x": x[own],
            "y": y[own],
            "text": [names[at] for at in own],
            "hoverinfo": "text+name",
        }
        trace |= {
            "mode": "markers+text" if len(names) <= 15 else "markers",
            "textposition": "top center",
            "cliponaxis": False,
        }
        marker = {"color": figures.colour(label), "size": 10 if len(names) < 200 else 5, "opacity": 0.8}
        traces.append(trace | {"name": figures.shortened(name), "marker": marker, "showlegend": label < MOST_IN_LEGEND})
    blank = {"showticklabels": False, "zeroline": False}
    caption = "Like texts lie close, as far as two dimensions allow."
    return Figure(f"{prefix}Map", caption, traces, figures.layout(blank, blank, 480, showlegend=True))


def pairs(table: pd.DataFrame, method: str) -> Page:
    title, first = "How alike are they?", "word" if "word" in table else "document"
    if not len(table):
        return Page(title, "No two have a neighbour in common.")
    nearest = table.nlargest(4 * MOST_NAMES, "similarity")
    nearest = nearest[
        ~pd.Series(list(map(frozenset, nearest[[first, "other"]].to_numpy())), nearest.index).duplicated()
    ]
    one, other, value = nearest.iloc[0][[first, "other", "similarity"]]
    answer = f"{one} and {other} are the most alike, with a {method.capitalize()} similarity of {value:.3g}."
    sure = f"Among {counted(len(table), 'pair')}, the median is {table['similarity'].median():.3g}. A similarity says "
    sure += "how far words have the same neighbours. It is no probability, and it varies with the texts' lengths."
    named = nearest.set_index(nearest[first] + " · " + nearest["other"])[["similarity"]].head(20)
    shown = [figures.bars("The most alike", "", named, titled("Similarity"))]
    if first == "document" and len(table) > 2 and table[[first, "other"]].nunique().max() <= MOST_NAMES:
        grid = table.pivot_table("similarity", "document", "other")
        shown.insert(0, figures.heatmap("All pairs", "Darker is more alike.", grid, ".2f"))
    return Page(title, answer, [sure], shown)


def contrast(table: pd.DataFrame, one: str, other: str, segment: int) -> Page:
    sides = table[table["score"] > 0], table[table["score"] < 0][::-1]
    liked = [", ".join(side["word"][:5]) or "no word" for side in sides]
    sure = f"A word's score is the share of the {segment:,}-word segments of {one} that have it, less that share in "
    sure += f"{other}. With few texts, it can reflect a single work's subject."
    both = pd.concat([sides[0].head(MOST_NAMES // 2), sides[1].head(MOST_NAMES // 2)[::-1]]).set_index("word")["score"]
    values = pd.concat([both.clip(lower=0), both.clip(upper=0)], axis=1).set_axis([one, f"{other} "], axis=1)
    figure = figures.bars("The words that set them apart", "", values, titled("Zeta"), stacked=True)
    return Page(
        "Which words set them apart?", f"{one} prefers {liked[0]}. {other} prefers {liked[1]}.", [sure], [figure]
    )
