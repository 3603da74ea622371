"""Labels, sentiment and shares."""

from collections.abc import Sequence

import pandas as pd

from ...cypher.textgraph import TextGraph
from ...database.wording import counted, some
from .. import figures
from ..figures import PERCENT, Figure, titled
from ..html import Page as Page
from ..passages import Passage, marked
from .phrasing import confidence, document, percent, tallied

ASSUMED = "The intervals assume that a label's texts are like those that it was learnt from, in every group."
MOST_LABELS, EXAMPLES = 12, 3


def examples(answers: pd.DataFrame, column: str) -> list[int]:
    """The rows of each of the commonest labels that have the most of a column."""
    common = answers["label"].value_counts().index[:MOST_LABELS]
    return [row for label in common for row in answers[answers["label"] == label][column].nlargest(EXAMPLES).index]


def labels(answers: pd.DataFrame, surest: pd.DataFrame, texts: Sequence[TextGraph]) -> Page:
    sure = confidence(answers["probability"]) + " For shares, the quantify command is more exact than these counts."
    shown = [_counts(answers), _spread(answers, "probability", "How sure the labels are")]
    return Page(
        "Which class?", _counted(answers), [sure], shown, "The surest texts of each label", _quoted(surest, texts)
    )


def sentiment(answers: pd.DataFrame, strongest: pd.DataFrame, texts: Sequence[TextGraph]) -> Page:
    sure = (
        f"These labels rest on {some(list(answers['based_on'].unique()))}. How often they are right here is not known."
    )
    shown = [_counts(answers), _spread(answers, "score", "How strong the sentiment is")]
    return Page("Which sentiment?", _counted(answers), [sure], shown, "The clearest texts", _quoted(strongest, texts))


def shares(table: pd.DataFrame, dated: bool, learnt: bool) -> Page:
    share, low, high = (table.pivot(index="group", columns="label", values=own) for own in ("share", "low", "high"))
    texts = table.groupby("group")["texts"].first()
    overall = (share.mul(texts, axis=0).sum() / texts.sum()).nlargest(MOST_LABELS)
    each = [f"{percent(own)} are {label}" for label, own in overall.items()]
    answer = f"Of {counted(texts.sum(), 'text')}, about {some(each, 4)}."
    if len(share) > 1:
        label = (share.max() - share.min()).idxmax()
        least, most = share[label].idxmin(), share[label].idxmax()
        answer += f" The share of {label} runs from {percent(share[label].min())} ({least})"
        answer += f" to {percent(share[label].max())} ({most})."
    sure = f"Each share has a 90% interval, typically {100 * (table['high'] - table['low']).median():.0f} points wide. "
    sure += "Their widths were learnt from the labelled groups." if learnt else ASSUMED
    rows = share.index if dated else texts.sort_values(ascending=False, kind="stable").index
    share, low, high = (own.loc[rows, overall.index] for own in (share, low, high))
    axis, caption = titled("Share", rangemode="tozero") | PERCENT, "With 90% intervals."
    if dated:
        figure = figures.lines("Shares over time", caption, share, {}, axis, (low, high))
    else:
        figure = figures.bars("Shares", caption, share, axis, (low, high))
    return Page("What share has each class?", answer, [sure], [figure])


def _counted(answers: pd.DataFrame) -> str:
    return f"Of {counted(len(answers), 'text')}: {tallied(answers['label'], '{count:,} “{name}”')}."


def _counts(answers: pd.DataFrame) -> Figure:
    return figures.bars("The labels", "", answers["label"].value_counts().to_frame("texts"), titled("Texts"))


def _spread(answers: pd.DataFrame, column: str, title: str) -> Figure:
    common = answers["label"].value_counts().index
    series = {str(own): answers[column][answers["label"] == own] for own in common} if len(common) < 5 else {}
    return figures.histogram(title, "", series or {"all": answers[column]}, titled(column.capitalize()))


def _quoted(rows: pd.DataFrame, texts: Sequence[TextGraph]) -> list[Passage]:
    return [
        marked(
            f"{document(row['document'])}: {row['label']}",
            text.text,
            row.get("words", "").replace("(not) ", "").split(", "),
        )
        for row, text in zip(rows.to_dict("records"), texts, strict=True)
    ]
