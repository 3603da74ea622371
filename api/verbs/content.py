"""What is it about, what does it say in short, and which themes run through it?"""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Unpack

import numpy as np
import pandas as pd

from ..analytics.content import centrality
from ..analytics.content.keywords import keywords as key_phrases
from ..analytics.content.summaries import Sentence, summary
from ..analytics.content.topics import find_topics
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..database.wording import counted, some
from ..report.pages import content as pages
from .findings import Finding, analysis
from .grouping import check_period, groups_of
from .options import Analysis, at_least_one, one_of
from .recipes import Group, with_texts
from .selection import Selection
from .workspace import Source, Workspace

log = logging.getLogger(__name__)

METHOD = "pagerank"
# A document has a row for each topic with at least this share of it.
LEAST_SHARE = 0.05
MOST_QUOTED = 5000


@analysis(Analysis)
def keywords(
    space: Workspace,
    source: Source,
    *,
    top: int = 10,
    method: str = METHOD,
    merged: bool = False,
    by: str | None = None,
    period: str | None = None,
    **options: Unpack[Analysis],
) -> Finding:
    """The `top` key phrases of each document, of all of them `merged`, or of each value or `period` of `by`.

    A row for each, best first, with a `score` that gives the best 1. For merged texts, `document` names the group.
    """
    at_least_one(top=top)
    method = one_of(method, centrality.METHODS, "method")
    selection, groups = _groups(space, source, merged, by, period, options)
    phrases = key_phrases_of(selection, groups, method, top, options.get("seed", 0))
    if empty := [name for (name, _), own in zip(groups, phrases, strict=True) if not own]:
        log.warning("%s with no noun to make a keyword of: %s", counted(len(empty), "text"), some(empty))
    rows = [(name, *phrase) for (name, _), own in zip(groups, phrases, strict=True) for phrase in own]
    table = pd.DataFrame(rows, columns=["document", "keyword", "score"])
    about = None if merged or by else "document"
    return Finding(table, lambda: pages.keywords(table, _quoted(selection), method), selection, "keyword", about)


@analysis(Analysis)
def summarize(
    space: Workspace,
    source: Source,
    *,
    sentences: int = 3,
    method: str = METHOD,
    merged: bool = False,
    by: str | None = None,
    period: str | None = None,
    **options: Unpack[Analysis],
) -> Finding:
    """So many `sentences` for each document, for all of them `merged`, or for each value or `period` of `by`.

    A row for each sentence, in the texts' order, with its `position` in its document.
    """
    at_least_one(sentences=sentences)
    method = one_of(method, centrality.METHODS, "method")
    selection, groups = _groups(space, source, merged, by, period, options)
    table = summaries_of(selection, groups, method, sentences, options.get("seed", 0)).reset_index(drop=True)
    shown = table.drop(columns=["of", *([] if by else ["group"])])
    return Finding(shown, lambda: pages.summaries(table, method), selection, "sentence")


@analysis(Analysis)
def topics(
    space: Workspace,
    source: Source,
    *,
    topics: int | None = None,
    documents: bool = False,
    by: str | None = None,
    period: str | None = None,
    **options: Unpack[Analysis],
) -> Finding:
    """A row for each topic, the largest first: its `words`, its `share`, and a typical `passage` with its `document`.

    With `documents`, the rows give each document's mix instead, and with `by` that of each value or `period`.
    """
    at_least_one(topics=topics)
    check_period(by, period)
    if documents and by:
        raise WordweftError("Choose --documents or --by.")
    (selection,) = space.select(source, where=options.get("where"))
    selection.announce()
    groups = groups_of(selection, by, period) if by else None
    found = find_topics(space.connection, selection.graphs(), topics, options.get("seed", 0))
    names, words = selection.names, np.array([", ".join(own) for own in found.names()], dtype=object)
    if topics and len(words) < topics:
        log.warning("These texts give only %s.", counted(len(words), "topic"))
    if unplaced := [names[at] for at in np.flatnonzero(~found.mixes.any(axis=1))]:
        log.warning("%s with no word of any topic: %s", counted(len(unplaced), "text"), some(unplaced))
    overall = pd.DataFrame(
        {"topic": 1 + np.arange(len(words)), "words": words, "share": found.mixes.sum(axis=0) / found.mixes.sum()}
    ).assign(document=[names[own.text] for own in found.typical], passage=[own.words for own in found.typical])
    brief = np.array([", ".join(own) for own in found.names(3)], dtype=object)
    mixes = _mixes("document", names, found.mixes, brief, LEAST_SHARE)
    grouped = None
    if groups:
        sums = pd.DataFrame(found.mixes).groupby(np.array(groups, dtype=object)).sum()
        grouped = _mixes("group", list(sums.index), sums.to_numpy(), brief, 0)
    table = mixes if documents else overall if grouped is None else grouped

    def page() -> pages.Page:
        return pages.topics(overall, found, _quoted(selection), grouped, bool(period))

    return Finding(table, page, selection, "words", stored=mixes)


def key_phrases_of(
    selection: Selection, groups: Sequence[Group], method: str, top: int, seed: int
) -> list[list[tuple[str, float]]]:
    texts, best = _read(selection, groups), partial(key_phrases, top=top)
    return centrality.each_central(selection.connection, texts, len(groups), best, method, centrality.NOMINAL, seed)


def summaries_of(selection: Selection, groups: Sequence[Group], method: str, most: int, seed: int) -> pd.DataFrame:
    """Indexed by the group's place. `of` counts the document's sentences."""

    def chosen(found: centrality.Central) -> list[tuple[Sentence, int]]:
        return [(own, len(found.texts[own.text].sentence_starts)) for own in summary(found, most)]

    found = centrality.each_central(
        selection.connection, _read(selection, groups), len(groups), chosen, method, (), seed
    )
    rows = [
        (at, name, documents[own.text].name, own.position, count, own.words)
        for at, ((name, documents), sentences) in enumerate(zip(groups, found, strict=True))
        for own, count in sentences
    ]
    return pd.DataFrame(rows, columns=["at", "group", "document", "position", "of", "sentence"]).set_index("at")


def _groups(
    space: Workspace, source: Source, merged: bool, by: str | None, period: str | None, options: Analysis
) -> tuple[Selection, list[Group]]:
    check_period(by, period)
    (selection,) = space.select(source, where=options.get("where"))
    selection.announce()
    if not by:
        return selection, [(selection.short_name, selection.documents)] if merged else selection.each_alone()
    return selection, selection.gathered(groups_of(selection, by, period))


def _read(selection: Selection, groups: Sequence[Group]) -> Iterator[list[TextGraph]]:
    return (texts for _, texts in with_texts(selection.connection, groups))


def _mixes(column: str, names: Sequence[str], mixes: np.ndarray, words: np.ndarray, least: float) -> pd.DataFrame:
    shares = mixes / np.maximum(mixes.sum(axis=1, keepdims=True), 1e-12)
    rows, topic = np.nonzero(shares >= np.minimum(least, np.maximum(shares.max(axis=1, keepdims=True), 1e-9)))
    order = np.lexsort((-shares[rows, topic], rows))
    rows, topic = rows[order], topic[order]
    named = np.array(names, dtype=object)[rows]
    return pd.DataFrame({column: named, "topic": topic + 1, "words": words[topic], "share": shares[rows, topic]})


def _quoted(selection: Selection) -> list[tuple[str, str]]:
    """The name and text of documents from all through the source, for a report to quote."""
    step = 1 + len(selection.documents) // MOST_QUOTED
    return [(name, own[0].text) for (name, _), own in with_texts(selection.connection, selection.each_alone()[::step])]
