"""What belongs together, and which words set two groups apart?"""

import logging
from pathlib import Path
from typing import Unpack

import numpy as np
import pandas as pd

from ..analytics.clustering import StyleClusterer
from ..analytics.content.clusters import TopicClusterer
from ..analytics.zeta import zeta
from ..database.errors import WordweftError
from ..database.wording import counted
from ..report import trees
from ..report.pages import likeness as pages
from . import methods
from .findings import Finding, analysis
from .options import Analysis, File, Learning, at_least_one, check_files, one_of
from .workspace import Source, Workspace

log = logging.getLogger(__name__)


@analysis(Learning)
def cluster(
    space: Workspace,
    source: Source,
    *,
    on: str = "style",
    clusters: int | None = None,
    method: str | None = None,
    by: str | None = None,
    tree: File | None = None,
    consensus: File | None = None,
    frequencies: File | None = None,
    distances: File | None = None,
    **options: Unpack[Learning],
) -> Finding:
    """Group the documents by style or by topic, into so many `clusters` or else as many as fit best.

    The largest is number 1. With `by`, the documents of each value are clustered apart. `tree` and `consensus` name
    files for a dendrogram and a bootstrap consensus tree.
    """
    on = one_of(on, ["style", "topic"], "kind of cluster")
    if on == "topic" and method:
        raise WordweftError("--on topic has no other --method.")
    at_least_one(clusters=clusters)
    check_files(tree, consensus, frequencies, distances)
    chosen = methods.estimator(methods.CLUSTERING, method, options)
    methods.check_delta(chosen, frequencies, distances)
    for path in filter(None, (tree, consensus)):
        trees.check_name(Path(path))
    if by and (tree or consensus or frequencies or distances):
        raise WordweftError("Trees and tables are of one set of texts. Choose it with --where, not --by.")
    frames, seed = [], options.get("seed", 0)
    fitted: list[tuple[str, StyleClusterer, list[str]]] = []
    (selection,) = space.select(source, where=options.get("where"))
    selection.announce()
    for group, own in selection.grouped(by) if by else [("", selection)]:
        graphs = own.graphs()
        if on == "topic":
            model: StyleClusterer = TopicClusterer(clusters, seed=seed, uri=options.get("uri")).fit(graphs)
        else:
            model = StyleClusterer(clusters, chosen, seed=seed).fit(graphs)
        found = pd.DataFrame({"document": own.names, "cluster": model.labels_ + 1})
        found = found.assign(words=np.array(model.words_)[model.labels_]) if on == "topic" else found
        frames.append(found.assign(group=group) if by else found)
        fitted += [(group, model, own.names)] if len(fitted) < pages.MOST_FIGURES else []
    if not by:
        doubt = "" if model.is_clear() else " That is weak: these may be no real groups."
        log.info(
            "%s, with a silhouette of %.2f.%s", counted(model.labels_.max() + 1, "cluster"), model.silhouette_, doubt
        )
        methods.write_delta_tables(model.method_, own.names, graphs, frequencies, distances)
        names = own.at(model.sample_).names
        for file, make in ((tree, model.tree), (consensus, model.consensus_tree)):
            if file:
                trees.write_tree(make(), names, model.labels_[model.sample_].tolist(), Path(file))
    table = pd.concat(frames, ignore_index=True)
    stored = table.assign(answer=(table["group"] + ": " if by else "") + table["cluster"].map("cluster {}".format))
    return Finding(table, lambda: pages.clusters(table, fitted, on), selection, "answer", stored=stored)


@analysis(Analysis)
def contrast(
    space: Workspace,
    source: Source,
    other: Source,
    *,
    top: int = 20,
    segment: int | None = None,
    **options: Unpack[Analysis],
) -> Finding:
    """The `top` words that `source` prefers, then those that the `other` does, by Craig's Zeta.

    `score` is the `share` of the source's segments that have the word, less the `other_share`.
    """
    at_least_one(top=top, segment=segment)
    sides = space.select(source, other, where=options.get("where"))
    for side in sides:
        side.announce()
    table, size = zeta(sides[0].graphs(), sides[1].graphs(), segment)
    log.info("Segments have %s. A score above 0 speaks for %s.", counted(size, "word"), sides[0].title)
    table = pd.concat([table[table["score"] > 0].head(top), table[table["score"] < 0].tail(top)], ignore_index=True)
    return Finding(table, lambda: pages.contrast(table, sides[0].title, sides[1].title, size), sides[0], "word")
