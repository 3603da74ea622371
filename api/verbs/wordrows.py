"""Tables with a row for each word of some graphs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..cypher import words
from ..cypher.wordgraph import WordGraph
from .graphsets import GraphSet


def word_rows(graphs: Sequence[WordGraph]) -> pd.DataFrame:
    """Each `word` in order, with its `pos` if the model tells words apart by that."""
    rows = {"word": [word for graph in graphs for word in graph.words]}
    if graphs[0].pos is not None:
        rows["pos"] = [pos for graph in graphs for pos in graph.pos or []]
    return pd.DataFrame(rows, dtype=str)


def owners(graphs: Sequence[WordGraph], values: Sequence[Any]) -> Any:
    """For each word, its graph's value."""
    return np.repeat(np.array(values, dtype=object), list(map(len, graphs)))


def write_words(graphs: GraphSet, table: pd.DataFrame) -> None:
    """Store the graphs if need be, and make the table's columns properties of their words."""
    rows, bounds = as_properties(table), np.cumsum([0, *map(len, graphs.graphs)]).tolist()
    values = {place: rows[start:end] for place, start, end in zip(graphs.places, bounds, bounds[1:], strict=False)}
    words.annotate_words(graphs.connection, graphs.stored(), values)


def as_properties(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A blank is no property."""
    return [
        dict(zip(map(str, table.columns), row, strict=True))
        for row in table.astype(object).where(table.notna(), None).to_numpy()
    ]
