"""Keywords and summaries beside people's, and the coherence of topics. None of them learns, so nothing is held out."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..analytics import scoring
from ..analytics.content import centrality, overlap
from ..analytics.content.topics import find_topics
from ..database.errors import WordweftError
from .content import METHOD, key_phrases_of, summaries_of
from .options import listed, one_of
from .selection import Selection
from .trials import Plan, Trial
from .workspace import Workspace


def keywords(space: Workspace, plan: Plan) -> Iterator[Trial]:
    selection, truths = _with_truth(space, plan, "keywords")
    top, outcomes = plan.top or 10, {}
    for method in _methods(plan):
        found = key_phrases_of(selection, selection.each_alone(), method, top, plan.seed)
        counts = pd.DataFrame(
            overlap.keyword_counts([phrase for phrase, _ in own], _phrases(truth), document.language)
            for own, truth, document in zip(found, truths, selection.documents, strict=True)
        )
        outcomes[method] = {str(name): column.to_numpy() for name, column in counts.items()}
    metrics = {f"{name} at {top}": metric for name, metric in scoring.KEYWORDS.items()}
    yield Trial(outcomes, metrics, np.arange(len(truths)))


def summaries(space: Workspace, plan: Plan) -> Iterator[Trial]:
    selection, truths = _with_truth(space, plan, "summary")
    outcomes = {}
    for method in _methods(plan):
        table = summaries_of(selection, selection.each_alone(), method, plan.sentences or 3, plan.seed)
        found = table["sentence"].groupby(level=0).agg(" ".join).reindex(range(len(truths)), fill_value="")
        cases = list(zip(found, truths, selection.documents, strict=True))
        outcomes[method] = {
            f"rouge-{size}": np.array([overlap.rouge(own, truth, size, d.language) for own, truth, d in cases])
            for size in (1, 2)
        }
    yield Trial(outcomes, {name: scoring.mean_of(name) for name in ("rouge-1", "rouge-2")}, np.arange(len(truths)))


def topics(space: Workspace, plan: Plan) -> Iterator[Trial]:
    method = one_of(",".join(listed(plan.method)) or "graph", ["graph"], "method")
    texts = plan.select(space)[0].graphs()
    found = find_topics(space.connection, texts, plan.topics, plan.seed)
    npmi = overlap.coherence(found.names(), [text.text for text in texts])
    yield Trial({method: {"npmi": npmi}}, {"coherence (npmi)": scoring.mean_of("npmi")}, np.arange(len(npmi)))


def _methods(plan: Plan) -> list[str]:
    return [one_of(name, centrality.METHODS, "method") for name in listed(plan.method) or [METHOD]]


def _phrases(cells: list[str]) -> list[str]:
    return [phrase for cell in cells for phrase in cell.split(";" if ";" in cell else ",")]


def _with_truth(space: Workspace, plan: Plan, usual: str) -> tuple[Selection, list[list[str]]]:
    """The documents that have a cell in a column whose name begins so, and those cells."""
    (selection,) = plan.select(space)
    wanted = (selection.label_column or usual).casefold()
    columns = [selection.column(name) for name in selection.column_names() if name.casefold().startswith(wanted)]
    if not columns:
        raise WordweftError(f"{selection.title} has no column {wanted!r} to compare with. Name it with --label-column.")
    cells = [list(filter(None, row)) for row in zip(*columns, strict=True)]
    return selection.keep(cells), list(filter(None, cells))
