"""Keywords, summaries and topics."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...analytics.arrays import ratio
from ...analytics.content.topics import Topics
from ...database.wording import counted, some
from .. import figures
from ..figures import COLOURS, PERCENT, Figure, titled
from ..html import Page as Page
from ..passages import Passage, marked, pattern_of, uses
from .phrasing import document, percent

Texts = Sequence[tuple[str, str]]
MOST_WORDS, MOST_QUOTED = 60, 200
PASSAGE_CHARACTERS = 400


def keywords(table: pd.DataFrame, texts: Texts, method: str) -> Page:
    if not len(table):
        return Page("What is it about?", "The texts have no nouns to make keywords of.")
    alike = table.groupby(table["keyword"].str.lower(), sort=False).agg({"keyword": "first", "score": "sum"})
    leading = alike.nlargest(MOST_WORDS * 2 // 3, "score")
    words, weights = leading["keyword"].tolist(), leading["score"].to_numpy()
    count = table["document"].nunique()
    subject = document(table["document"].iloc[0]) + " is" if count == 1 else "The texts are mostly"
    sure = (
        f"A keyword is a run of adjectives and nouns whose words are central ({method}) in the graph of its text. "
        "Scores rank the keywords of one text, and are no probabilities."
    )
    caption = "Larger keywords rank higher in more texts, and joined ones often occur together."
    network = figures.network(
        "The keywords",
        caption,
        words,
        weights,
        [0] * len(words),
        _ties(words, texts),
        [uses(word, texts) for word in words],
    )
    listed = list(table.groupby("document", sort=False)["keyword"])[: MOST_QUOTED * (count > 1)]
    passages = [Passage(str(name), ["; ".join(own)]) for name, own in listed]
    return Page(
        "What is it about?",
        f"{subject} about {', '.join(words[:5])}.",
        [sure],
        [network],
        "The keywords of each",
        passages,
    )


def _ties(words: Sequence[str], texts: Texts) -> np.ndarray:
    """The cosine of the passages that two phrases are in."""
    pattern, places = pattern_of(words), {"".join(word.lower().split()): at for at, word in enumerate(words)}
    met = np.zeros((len(words), len(words)))
    for _, text in texts:
        by_passage: dict[int, set[int]] = {}
        for match in pattern.finditer(text):
            if (place := places.get("".join(match[0].lower().split()))) is not None:
                by_passage.setdefault(match.start() // PASSAGE_CHARACTERS, set()).add(place)
        for own in map(list, by_passage.values()):
            met[np.ix_(own, own)] += 1
    return ratio(met, np.sqrt(np.outer(met.diagonal(), met.diagonal())))


def summaries(table: pd.DataFrame, method: str) -> Page:
    groups = list(table.groupby("group", sort=False))
    answer = " ".join(table["sentence"][:3]) if len(groups) == 1 else f"Here are {len(groups):,} summaries."
    sure = (
        f"The sentences are the texts' own, chosen for their central words ({method}) and for not repeating each "
        "other. A sentence can mean something else without those around it."
    )
    passages = [Passage(str(name), [" ".join(own["sentence"])]) for name, own in groups[:MOST_QUOTED]]
    places, x = (table["position"] - 0.5) / table["of"], titled("From a text's beginning to its end", range=[0, 1])
    figure = figures.histogram("Where the sentences come from", "", {"place": places}, x | PERCENT, "Sentences")
    return Page("What does it say, in short?", answer, [sure], [figure] * bool(len(table)), "The summaries", passages)


def topics(table: pd.DataFrame, found: Topics, texts: Texts, grouped: pd.DataFrame | None, dated: bool) -> Page:
    brief = [", ".join(own) for own in found.names(3)]
    leading = some([f"{words} ({percent(share)})" for words, share in zip(brief[:3], table["share"], strict=False)])
    answer = f"{counted(len(table), 'topic')} run through the texts. The largest: {leading.replace('), ', '); ')}."
    sure = (
        "A topic is a community of words that occur together more than chance would have it. Its share is its mean "
        "part in a text. Their number is a matter of grain, which --topics sets."
    )
    shown = [_topic_network(found, texts)]
    shown.append(figures.bars("The topics' shares", "", table[["share"]].set_axis(brief), titled("Share") | PERCENT))
    if grouped is not None:
        mixes = grouped.pivot(index="group", columns="topic", values="share").iloc[:, : len(COLOURS)].fillna(0)
        mixes, axis = (
            mixes.rename(columns=lambda topic: brief[topic - 1]),
            titled("Share", rangemode="tozero") | PERCENT,
        )
        if dated:
            shown.insert(0, figures.lines("The largest topics over time", "", mixes.iloc[:, :6], {}, axis))
        else:
            shown.insert(0, figures.bars("The largest topics in each group", "", mixes, axis, stacked=True))
    passages = [
        marked(f"Topic {row['topic']}, from {row['document']}", row["passage"], row["words"].split(", "))
        for row in table.head(MOST_QUOTED).to_dict("records")
    ]
    return Page("Which themes run through it?", answer, [sure], shown, "A typical passage of each", passages)


def _topic_network(found: Topics, texts: Texts) -> Figure:
    count = min(len(COLOURS), found.weights.shape[1])
    chosen = [own[: MOST_WORDS // max(count, 6)] for own in found.names()[:count]]
    words, groups = [word for own in chosen for word in own], [at for at, own in enumerate(chosen) for _ in own]
    vertices, (source, target, weight) = list(map(found.graph.words.index, words)), found.graph.arcs()
    ties = np.zeros((len(found.graph), len(found.graph)))
    ties[source, target] = weight
    # Words of one topic are joined even where only words that are not shown tie them.
    ties = ties[np.ix_(vertices, vertices)] + np.equal.outer(groups, groups)
    caption, weights = (
        f"The central words of the {count} largest, a colour for each.",
        found.weights[vertices].max(axis=1),
    )
    return figures.network("The topics", caption, words, weights, groups, ties, [uses(word, texts) for word in words])
