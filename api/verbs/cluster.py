"""What belongs together, and which words set two groups apart?"""

import logging
from pathlib import Path
from typing import Unpack

import pandas as pd

from ..analytics.clustering import StyleClusterer
from ..analytics.zeta import zeta
from ..database.errors import WordweftError
from ..database.wording import counted
from ..report import trees
from . import methods
from .methods import File
from .options import Analysis, Learning, at_least_one, check_files, one_of
from .workspace import Source, workspace

log = logging.getLogger(__name__)


def cluster(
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
) -> pd.DataFrame:
    """Group the documents by style, into so many `clusters` or else as many as fit best. The largest is number 1.

    With `by`, the documents of each value are clustered apart. `tree` and `consensus` name files for a dendrogram
    and a bootstrap consensus tree.
    """
    one_of(on, ["style"], "kind of cluster")
    at_least_one(clusters=clusters)
    check_files(tree, consensus, frequencies, distances)
    chosen = methods.estimator(methods.CLUSTERING, method, options)
    methods.check_delta(chosen, frequencies, distances)
    for path in filter(None, (tree, consensus)):
        trees.check_name(Path(path))
    if by and (tree or consensus or frequencies or distances):
        raise WordweftError("Trees and tables are of one set of texts. Choose it with --where, not --by.")
    frames = []
    with workspace(options, Learning) as space:
        (selection,) = space.select(source, where=options.get("where"))
        selection.announce()
        for group, own in selection.grouped(by) if by else [("", selection)]:
            graphs = own.graphs()
            model = StyleClusterer(clusters, chosen, seed=options.get("seed", 0)).fit(graphs)
            found = pd.DataFrame({"document": own.names, "cluster": model.labels_ + 1})
            frames.append(found.assign(group=group) if by else found)
    if not by:
        doubt = "" if model.is_clear() else " That is weak: these may be no real groups."
        log.info(
            "%s, with a silhouette of %.2f.%s", counted(model.labels_.max() + 1, "cluster"), model.silhouette_, doubt
        )
        methods.write_delta_tables(model.method_, own.names, graphs, frequencies, distances)
        names = [own.names[at] for at in model.sample_]
        for file, make in ((tree, model.tree), (consensus, model.consensus_tree)):
            if file:
                trees.write_tree(make(), names, model.labels_[model.sample_].tolist(), Path(file))
    return pd.concat(frames, ignore_index=True)


def contrast(
    source: Source, other: Source, *, top: int = 20, segment: int | None = None, **options: Unpack[Analysis]
) -> pd.DataFrame:
    """The `top` words that `source` prefers, then those that the `other` does, by Craig's Zeta.

    `score` is the `share` of the source's segments that have the word, less the `other_share`.
    """
    at_least_one(top=top, segment=segment)
    with workspace(options) as space:
        sides = space.select(source, other, where=options.get("where"))
        for side in sides:
            side.announce()
        table, size = zeta(sides[0].graphs(), sides[1].graphs(), segment)
    log.info("Segments have %s. A score above 0 speaks for %s.", counted(size, "word"), sides[0].title)
    return pd.concat([table[table["score"] > 0].head(top), table[table["score"] < 0].tail(top)], ignore_index=True)
