"""What a graph holds besides its edges: missing links, communities and recurring patterns."""

import logging
from dataclasses import replace
from itertools import islice
from typing import Any, Unpack

import numpy as np
import pandas as pd

from ..analytics import communities, subdue
from ..analytics.arrays import Indexes
from ..cypher import jobs, projections
from ..cypher.links import METHODS, Prediction
from ..cypher.scores import Settings, scores_of
from ..cypher.wordgraph import INIT, WordGraph
from ..cypher.words import Member
from ..database.connection import Connection
from ..database.errors import WordweftError
from ..database.wording import PATIENCE_SECONDS, duration, some
from .graphs import merged
from .graphsets import GraphSet, find_build, free_name, graph_sets, linked, store
from .options import Graphing, at_least_one, one_of
from .recipes import with_texts
from .wordrows import owners, word_rows, write_words
from .workspace import Source, workspace

log = logging.getLogger(__name__)

COMMUNITY_METHODS = ("leiden", "betweenness")


def predict_links(
    source: Source,
    *,
    method: str = "adamic-adar",
    top: int = 10,
    rounds: int = 1,
    name: str | None = None,
    **options: Unpack[Graphing],
) -> pd.DataFrame:
    """Add the `top` likeliest missing edges to a copy of each graph, so many `rounds` in a row.

    The copy is stored, unless its texts are a DataFrame. A row for each predicted edge.
    """
    at_least_one(top=top, rounds=rounds)
    step = Prediction(
        one_of(method.replace("_", "-").replace("neighbors", "neighbours"), METHODS, "method"), top, rounds
    )
    with workspace(options, Graphing) as space:
        found = merged(space, source, options)
        members = linked(space.connection, found.members, (step,))
        if name is not None or not found.selection.corpus.owner:
            copy = GraphSet(found.selection, replace(found.recipe, links=(*found.recipe.links, step)))
            store(copy, free_name(copy.selection, copy.recipe) if name is None else name, members)
    rows = [row for before, after in zip(found.graphs, members, strict=True) for row in _added(before, after)]
    return pd.DataFrame(rows, columns=["graph", "word", "other", "score", "round"])


def find_communities(
    source: Source,
    *,
    method: str = "leiden",
    parts: int | None = None,
    resolution: float = 1.0,
    exact: bool = False,
    write: bool = False,
    **options: Unpack[Graphing],
) -> pd.DataFrame:
    """A row for each word, with its `community`. The largest community and its best connected words come first.

    Leiden finds more communities at a higher `resolution`; `betweenness` can be told the number of `parts`.
    """
    method = one_of(method, COMMUNITY_METHODS, "method")
    at_least_one(parts=parts)
    if (parts and method == "leiden") or not resolution > 0:
        raise WordweftError("Leiden takes a --resolution above 0. --parts goes with --method betweenness.")
    with workspace(options, Graphing) as space:
        found = merged(space, source, options)
        graphs = found.graphs
        if method == "leiden":
            numbers = _leiden(space.connection, graphs, Settings(options.get("seed", 0), resolution=resolution))
        else:
            numbers = _split(graphs, parts, exact)
        table = pd.DataFrame({"community": np.concatenate(list(map(communities.by_size, numbers)))})
        if write:
            write_words(found, table)
    degree = np.concatenate([np.bincount(g.arcs(undirected=True).source, minlength=len(g)) for g in graphs])
    names = pd.DataFrame({"graph": owners(graphs, [member.name for member in found.members])})
    rows = pd.concat([names, table, word_rows(graphs)], axis=1).assign(neighbours=degree)
    order = np.lexsort((-degree, table["community"], owners(graphs, range(len(graphs))).astype(int)))
    return rows.iloc[order].reset_index(drop=True)


def find_patterns(source: Source, *, top: int = 5, **options: Unpack[Graphing]) -> pd.DataFrame:
    """The `top` patterns that SUBDUE finds in the texts' own graphs, for each value of `by` or for all together.

    The model is `star` unless another is named. With `segment`, patterns recur in segments and not in texts.
    """
    at_least_one(top=top)
    rows: list[list[Any]] = []
    with workspace(options, Graphing) as space:
        settled = {**options, "graph": options.get("graph") or (None if find_build(space, source) else "star")}
        (found,) = graph_sets(space, settled, (source, options.get("by")))
        model, alone = found.recipe.model, []
        for (name, _), texts in with_texts(space.connection, found.groups):
            graphs = model.derive_singly(part for text in texts for part in model.segments(text, found.recipe.segment))
            if len(graphs) < 2:
                alone.append(name)
                continue
            for rank, pattern in enumerate(islice(subdue.patterns(graphs), top), 1):
                words = ", ".join(word for word in pattern.words if word != INIT)
                arrow = " → " if model.directed else " – "
                edges = ", ".join(dict.fromkeys(a + arrow + b for a, b, _ in pattern.edges if a != INIT))
                rows.append([name, rank, pattern.occurrences, pattern.compression, words, edges])
    if alone:
        log.warning("A pattern must recur, but these have only one text: %s. --segment cuts texts up.", some(alone))
    return pd.DataFrame(rows, columns=["graph", "pattern", "occurrences", "compression", "words", "edges"])


def _added(before: WordGraph, after: Member) -> list[tuple[str, str, str, Any, Any]]:
    """The edges that prediction has added, in the order in which it did."""
    names, (source, target, label, _) = after.graph.names(), after.graph.edges
    new = np.flatnonzero((label >= len(before.kinds)) & (source < target))
    labelled = ((edge, dict(after.graph.kinds[label[edge]].labels)) for edge in new[np.argsort(label[new])])
    return [
        (after.name, names[source[edge]], names[target[edge]], own["score"], own["round"]) for edge, own in labelled
    ]


def _leiden(connection: Connection, graphs: list[WordGraph], settings: Settings) -> list[Indexes]:
    def of(job: Connection, graph: WordGraph) -> Indexes:
        found = scores_of(job, [graph], ["community"], settings)[0]["community"] if len(graph) else np.empty(0)
        return found.astype(np.intp)

    projections.require_gds(connection)
    return jobs.each(connection, of, graphs)


def _split(graphs: list[WordGraph], parts: int | None, exact: bool) -> list[Indexes]:
    seconds = sum(map(communities.splitting_seconds, graphs))
    if seconds > PATIENCE_SECONDS and not exact:
        raise WordweftError(
            f"Splitting by edge betweenness could take {duration(seconds)}. "
            "--method leiden takes seconds, --segment makes smaller graphs, and --exact waits."
        )
    return [communities.split_by_betweenness(graph, parts) for graph in graphs]
