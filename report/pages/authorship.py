"""Attribution, verification and profiling."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...analytics.arrays import Flags, Floats
from ...analytics.scoring import SURE
from ...cypher.textgraph import TextGraph
from ...database.wording import counted, some
from .. import figures
from ..figures import MOST_FIGURES, MOST_NAMES, PERCENT, Figure, titled
from ..html import Page as Page
from ..passages import Passage, marked
from .phrasing import confidence, document, doubts, percent, tallied

NOBODY = "none of the candidates"
MOST_QUOTED, MOST_CANDIDATES = 50, 12


def attribution(table: pd.DataFrame, chances: pd.DataFrame, texts: Sequence[TextGraph]) -> Page:
    """`chances` has a column for each candidate, and like `texts` a row for each of the table's."""
    authors, rolling = table["author"].fillna(NOBODY), "start" in table
    if len(table) == 1:
        row = table.iloc[0]
        answer = f"{document(row['document'])} is most likely by {authors[0]}."
        sure = f"That has a probability of {percent(row['probability'])}, against "
        sure += f"{percent(row['runner_up_probability'])} for {row['runner_up']}."
    else:
        answer = (
            f"Of {counted(len(table), 'window' if rolling else 'text')}, {tallied(authors, '{count:,} to {name}')}."
        )
        answer, sure = (
            answer.replace(" to ", " go to ", 1).replace(", 1 go ", ", 1 goes "),
            confidence(table["probability"]),
        )
    if (rest := 1 - chances.sum(axis=1)).max() > 1e-3:
        chances, assumed = chances.assign(**{NOBODY: rest}), "an outsider was as likely as not beforehand"
    else:
        assumed = f"one of the {len(chances.columns)} candidates is the author, and none was likelier beforehand"
    leading = chances[chances.max().nlargest(MOST_CANDIDATES).index]
    quoted = [_evidence(table.iloc[at], authors[at], texts[at]) for at in range(min(len(table), MOST_QUOTED))]
    return Page(
        "Who wrote it?",
        answer,
        [f"{sure} This assumes that {assumed}.", *doubts(table)],
        _rolling(table, leading) if rolling else [_candidates(table, authors, leading)],
        "The words that weighed most against the runner-up",
        quoted if "words" in table else [],
    )


def _candidates(table: pd.DataFrame, authors: "pd.Series[str]", chances: pd.DataFrame) -> Figure:
    if len(table) == 1:
        return figures.bars(
            "The candidates", "", chances.T.set_axis(["probability"], axis=1), titled("Probability") | PERCENT
        )
    if len(table) <= MOST_NAMES:
        by_text = chances.set_axis(list(table["document"])).clip(upper=0.99)
        return figures.heatmap("The candidates", "The probability of each candidate, for each text.", by_text, ".0%")
    sure = table["probability"] >= SURE
    counts = pd.DataFrame({"90% or more": sure, "less sure": ~sure}).groupby(authors).sum()
    by_author = counts.loc[authors.value_counts().index]
    return figures.bars("The candidates", "The texts that go to each.", by_author, titled("Texts"), stacked=True)


def _rolling(table: pd.DataFrame, chances: pd.DataFrame) -> list[Figure]:
    caption, middles = (
        "Each candidate's probability, at the middle of each window.",
        (table["start"] + table["end"]) / 2,
    )
    y = titled("Probability", range=[-0.02, 1.02]) | PERCENT
    return [
        figures.lines(
            document(str(name)), caption, chances.loc[own.index].set_axis(list(middles[own.index])), titled("Word"), y
        )
        for name, own in list(table.groupby("document", sort=False))[:MOST_FIGURES]
    ]


def _evidence(row: "pd.Series[str]", author: str, text: TextGraph) -> Passage:
    place = f", words {row['start']} to {row['end']}" if "start" in row else ""
    words = [word for column in ("pairs", "words") for word in str(row.get(column, "")).split(", ")]
    characters = text.text[text.starts[0] : text.ends[-1]] if len(text.walk) else ""
    return marked(f"{document(row['document'])}{place}: {author}", characters, words[::-1])


def verification(table: pd.DataFrame, references: Sequence[tuple[Floats, Flags, pd.DataFrame]]) -> Page:
    """Each reference has its cases' held-out log ratios, whether they are by one author, and the answers it gave."""
    answer = f"Of {counted(len(table), 'case')}: {tallied(table['verdict'], '{count:,} “{name}”')}."
    if len(table) == 1:
        name, verdict, ratio = table.iloc[0][["document", "verdict", "likelihood_ratio"]]
        more, less = ("the known author", "someone else")[:: 1 if ratio > 1 else -1]
        answer = f"{document(name)}: {verdict}."
        if ratio != 1:
            answer += (
                f" The evidence is {max(ratio, 1 / ratio):.1f} times as likely if {more} wrote it as if {less} did."
            )
    cllr = some([f"{value:.2f}" for value in table["cllr"].unique()])
    sure = (
        f"On held-out cases of the reference, the ratios have a cost (Cllr) of {cllr}: 0 is perfect, and 1 is no "
        "better than not asking. A ratio weighs the texts alone. It is not the odds of authorship, which also rest on "
        "all else that is known."
    )
    return Page(
        "Did this person write it?", answer, [sure, *doubts(table)], [_among(*own) for own in references[:MOST_FIGURES]]
    )


def _among(held_out: Floats, same: Flags, answers: pd.DataFrame) -> Figure:
    logs = held_out / np.log(10)
    ticks = {"tickvals": np.log10([0.01, 1 / 30, 0.1, 1 / 3, 1, 3, 10, 30, 100])}
    x = titled("Likelihood ratio", ticktext=["1/100", "1/30", "1/10", "1/3", "1", "3", "10", "30", "100"], **ticks)
    caption = f"The reference's {len(same):,} cases, each held out, and as diamonds those in question."
    figure = figures.histogram(
        "Among known cases", caption, {"one author": logs[same], "two authors": logs[~same]}, x, "Cases"
    )
    cases: figures.Spec = {
        "type": "scatter",
        "mode": "markers",
        "name": "in question",
        "hovertext": answers["document"],
    }
    cases |= {
        "x": np.log10(answers["likelihood_ratio"]),
        "y": [0] * len(answers),
        "hoverinfo": "text",
        "cliponaxis": False,
    }
    marker = {"symbol": "diamond", "size": 16, "color": "#1d2733", "line": {"color": "white", "width": 1}}
    return replace(figure, traces=[*figure.traces, cases | {"marker": marker}])


def profiles(table: pd.DataFrame) -> Page:
    said, sure, shown = [], [], []
    for trait, own in table.groupby("trait", sort=False):
        metric, score, baseline = own.iloc[0][["metric", "score", "baseline"]]
        if metric == "accuracy":
            said.append(f"{trait}: {tallied(own['value'], '{name} ({count:,})' if len(own) > 1 else '{name}')}")
            tested = f"{percent(score)} right, against {percent(baseline)} for always giving the commonest value"
            counts = own["value"].value_counts().to_frame("authors")
            shown.append(figures.bars(str(trait), "The authors who get each value.", counts, titled("Authors")))
        else:
            said.append(f"{trait}: {own['value'].mean():.3g}" + " on average" * (len(own) > 1))
            tested = f"an error (RMSE) of {score:.3g}, against {baseline:.3g} for always giving the mean"
            shown.append(figures.histogram(str(trait), "", {"value": own["value"]}, titled(str(trait)), "Authors"))
        learnt = score > baseline if metric == "accuracy" else score < baseline
        sure.append(f"On held-out authors, {trait} has {tested}." + " It has not been learnt." * (not learnt))
    who = table["author"].iloc[0] if table["author"].nunique() == 1 else counted(table["author"].nunique(), "author")
    return Page("What is the author like?", f"For {who}, {'; '.join(said[:4])}.", sure, shown[: 2 * MOST_FIGURES])
