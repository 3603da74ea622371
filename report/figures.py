"""The kinds of figure that reports have, as plotly describes them."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..analytics.arrays import Floats
from .passages import Passage

# Okabe and Ito's colours, which the colour-blind can tell apart, and then some more.
COLOURS = (
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
    "#6a3d9a", "#8c510a", "#7a9a01", "#b2182b", "#01665e", "#555555",
)  # fmt: skip
MEANINGS = {"positive": COLOURS[2], "negative": COLOURS[1], "neutral": "#8a949e"}
GREY = "#c3cad2"
MOST_NAMES, NAME_CHARACTERS = 40, 42
MOST_FIGURES = 6
ROW_PIXELS = 24
PERCENT = {"tickformat": ".0%"}
HIDDEN = {"visible": False}

Spec = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    """A click on a point shows the `passages` at its place."""

    title: str
    caption: str
    traces: list[Spec]
    layout: Spec
    passages: Sequence[tuple[str, Sequence[Passage]]] = ()


def colour(at: int, names: Iterable[object] = ()) -> str:
    """For a place among some names. Polarities have their usual colours."""
    meant = [MEANINGS.get(str(name).lower(), "") for name in names]
    return meant[at] if meant and all(meant) else COLOURS[at % len(COLOURS)]


def layout(x: Spec, y: Spec, height: int = 380, **more: Any) -> Spec:
    axis = {"automargin": True, "gridcolor": "#eef1f5", "zerolinecolor": GREY}
    margin, font = {"l": 20, "r": 20, "t": 20, "b": 20}, {"family": "system-ui, sans-serif", "size": 13}
    return {"xaxis": axis | x, "yaxis": axis | y, "height": height, "margin": margin, "font": font, **more}


def titled(title: str, **more: Any) -> Spec:
    return {"title": {"text": title, "standoff": 10}, **more}


def shortened(name: object) -> str:
    text, half = " ".join(str(name).split()), NAME_CHARACTERS // 2
    return text if len(text) <= NAME_CHARACTERS else f"{text[:half]}…{text[1 - half :]}"


def named(names: Iterable[object], *, down: bool = False) -> Spec:
    """An axis with a place for each name, even if two are alike or look like numbers."""
    texts = list(map(shortened, names))
    step, ends = -(-len(texts) // 60) or 1, [-0.5, len(texts) - 0.5]
    ticks = {"tickvals": range(0, len(texts), step), "ticktext": texts[::step], "ticklabelstandoff": 6}
    return {**ticks, "range": ends[::-1] if down else ends, "showgrid": False, "zeroline": False}


def bars(
    title: str,
    caption: str,
    values: pd.DataFrame,
    axis: Spec,
    ends: tuple[pd.DataFrame, pd.DataFrame] | None = None,
    *,
    stacked: bool = False,
) -> Figure:
    """A row of bars for each of the first rows, with a colour for each column. `ends` are those of intervals."""
    if len(values) > MOST_NAMES:
        caption, values = f"{caption} The first {MOST_NAMES} of {len(values):,} are shown.", values.head(MOST_NAMES)
    traces = []
    for at, (name, own) in enumerate(values.items()):
        hover = [f"{row}, {name}: {value:.3g}" for row, value in own.items()]
        trace = {"type": "bar", "orientation": "h", "name": shortened(name), "x": own, "y": range(len(own))}
        trace |= {"marker": {"color": colour(at, values)}, "hovertext": hover, "hoverinfo": "text"}
        if ends:
            low, high = (end[name].to_numpy()[: len(own)] for end in ends)
            trace["error_x"] = {"array": high - own, "arrayminus": own - low, "color": "#1d2733", "thickness": 1.2}
        traces.append(trace)
    height = 90 + len(values) * (ROW_PIXELS if stacked else max(ROW_PIXELS, 8 + 14 * values.shape[1]))
    more = {"barmode": "relative" if stacked else "group", "showlegend": values.shape[1] > 1}
    return Figure(title, caption, traces, layout(axis, named(values.index, down=True), height, **more))


def lines(
    title: str, caption: str, values: pd.DataFrame, x: Spec, y: Spec, ends: tuple[pd.DataFrame, ...] = ()
) -> Figure:
    """A line for each column, along an index of numbers or of names, with a band between its `ends`."""
    numeric = pd.api.types.is_numeric_dtype(values.index)
    along, traces = list(values.index if numeric else range(len(values))), []
    for at, (name, own) in enumerate(values.items()):
        shared = {"type": "scatter", "legendgroup": str(at), "name": shortened(name)}
        if ends:
            band = {"x": along + along[::-1], "y": [*ends[0][name], *ends[1][name][::-1]], "fill": "toself"}
            quiet = {"mode": "none", "showlegend": False, "hoverinfo": "skip", "fillcolor": colour(at, values) + "33"}
            traces.append(shared | band | quiet)
        mode = "lines+markers" if len(along) <= MOST_NAMES else "lines"
        traces.append(shared | {"x": along, "y": own, "mode": mode, "line": {"color": colour(at, values)}})
    return Figure(title, caption, traces, layout(x if numeric else x | named(values.index), y, showlegend=True))


def histogram(title: str, caption: str, series: Mapping[str, Any], x: Spec, counted: str = "Texts") -> Figure:
    finite = {name: np.asarray(own, dtype=float)[pd.notna(own)] for name, own in series.items()}
    edges = np.histogram_bin_edges(np.concatenate(list(finite.values())), 25)
    traces = [
        {"type": "bar", "name": shortened(name), "x": (edges[1:] + edges[:-1]) / 2, "y": np.histogram(own, edges)[0]}
        | {"marker": {"color": colour(at, finite)}}
        for at, (name, own) in enumerate(finite.items())
    ]
    return Figure(title, caption, traces, layout(x, titled(counted), 300, bargap=0.1))


def heatmap(title: str, caption: str, values: pd.DataFrame, form: str, x: str = "", y: str = "") -> Figure:
    """`form` formats a value. Values are written in the cells where they fit."""
    spelled = values.map(lambda value: format(value, form), na_action="ignore").fillna("")
    hover = [[f"{row} · {column}: {cell}" for column, cell in own.items()] for row, own in spelled.iterrows()]
    trace: Spec = {"type": "heatmap", "z": values.to_numpy(float), "colorscale": [[0, "#f7fafc"], [1, COLOURS[0]]]}
    trace |= {"hovertext": hover, "hoverinfo": "text", "xgap": 1, "ygap": 1, "showscale": values.shape[1] > 16}
    if values.shape[1] <= 16:
        trace |= {"text": spelled.to_numpy(), "texttemplate": "%{text}", "textfont": {"size": 12}}
    axes = titled(x, side="top") | named(values.columns), titled(y) | named(values.index, down=True)
    return Figure(title, caption, [trace], layout(*axes, 130 + min(900, (ROW_PIXELS + 4) * len(values))))


def segments(ends: Iterable[Sequence[Sequence[float]]], shade: str = GREY) -> Spec:
    """One trace for many straight lines, each given as its two points."""
    points = [point for pair in ends for point in (*pair, (None, None))]
    along = {"x": [x for x, _ in points], "y": [y for _, y in points], "line": {"color": shade, "width": 1}}
    return {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False, **along}


def network(
    title: str,
    caption: str,
    words: Sequence[str],
    weights: Floats,
    groups: Sequence[int],
    ties: Floats,
    passages: Sequence[Sequence[Passage]],
) -> Figure:
    """Words sized by their `weights`, and drawn near those that they have their strongest `ties` with."""
    places, pairs = _laid_out(ties)
    sizes = 8 + 16 * np.sqrt(weights / max(weights.max(), 1e-9))
    marker = {"size": sizes, "color": list(map(colour, groups)), "opacity": 0.85, "line": {"width": 0}}
    points = {"type": "scatter", "mode": "markers+text", "x": places[:, 0], "y": places[:, 1], "marker": marker}
    points |= {
        "text": [
            "\n".join(map(shortened, textwrap.wrap(word, 16, break_long_words=False, max_lines=2, placeholder="…")))
            for word in words
        ],
        "textposition": "top center",
        "textfont": {"size": 12},
    }
    traces = [segments(places[pairs]), points | {"hoverinfo": "text", "cliponaxis": False}]
    frame = layout({**HIDDEN, "range": [-0.08, 1.08]}, HIDDEN, 360 + 6 * len(words), showlegend=False)
    caption = f"{caption} Click a word to see passages that use it."
    return Figure(title, caption, traces, frame, list(zip(words, passages, strict=True)))


def _laid_out(ties: Floats) -> tuple[Floats, Any]:
    """Places in the unit square, and the pairs to join. Each word then moves to a cell of its own, to be legible."""
    import networkx as nx
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    ties = ties * (1 - np.eye(len(ties)))
    kept = (ties > 0) & (ties >= np.sort(ties, axis=1)[:, -min(3, len(ties))][:, None])
    pairs = np.argwhere(np.triu(kept | kept.T))
    faint = 0.002 * (1 - np.eye(len(ties)))
    placed = nx.spring_layout(nx.from_numpy_array((kept | kept.T) + faint), iterations=300, seed=0)
    places = np.array(list(placed.values()))
    places = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
    rows = max(3, round(len(ties) / 3.2))
    cells = np.array([((x + row % 2 / 2) / 6.5, row / (rows - 1)) for row in range(rows) for x in range(7)])
    return cells[linear_sum_assignment(cdist(places, cells, "sqeuclidean"))[1]], pairs
