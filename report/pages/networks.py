"""Measures of word graphs."""

from collections.abc import Sequence

import pandas as pd

from ...analytics.measures.catalogue import Measure
from ...database.wording import counted
from .. import figures
from ..figures import MOST_FIGURES, MOST_NAMES, titled
from ..html import Page
from ..tables import as_cell


def measures(table: pd.DataFrame, measured: Sequence[Measure], model: str) -> Page:
    defined = {
        column: own.formula.__doc__ or "" for own in measured for column in own.columns if table[column].notna().any()
    }
    title, first = "What shape has its graph?", next(iter(defined), None)
    if first is None:
        return Page(title, "These graphs are too small to have any of the measures.")
    shown = []
    if "word" in table:
        values = table.groupby("word")[list(defined)].sum() / table["document"].nunique()
        answer = f"The words with the most {first} are {', '.join(values[first].nlargest(5).index)}."
    else:
        values = table.set_index("document")
        most, least = (
            f"{as_cell(values[first].agg(end))} ({values[first].agg('idx' + end)})" for end in ("max", "min")
        )
        answer = f"In {counted(len(table), 'graph')}, the measure “{first}” runs from {least} to {most}."
        answer = answer if len(table) > 1 else f"The measure “{first}” is {most}."
    for column in list(defined)[: 2 * MOST_FIGURES]:
        if "word" in table or len(table) <= MOST_NAMES:
            leading = values[[column]].nlargest(15 if "word" in table else MOST_NAMES, column)
            shown.append(figures.bars(column, defined[column], leading, titled(column)))
        else:
            shown.append(figures.histogram(column, defined[column], {column: values[column]}, titled(column)))
    sure = f"The graph model is {model}. Most measures vary with a text's length, unless --segment makes lengths equal."
    return Page(title, answer, [sure + " A word's value is its mean over the graphs." * ("word" in table)], shown)
