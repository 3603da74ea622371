"""What shape has its graph?"""

from collections.abc import Sequence
from typing import Unpack

import numpy as np
import pandas as pd

from ..analytics.measures import tables
from ..analytics.measures.catalogue import chosen
from ..cypher.scores import Settings
from ..cypher.words import annotate_graphs
from ..report.pages import networks as pages
from .findings import Finding, analysis
from .graphsets import GraphSet, graph_sets
from .options import Measuring
from .recipes import EACH
from .wordrows import as_properties, owners, word_rows, write_words
from .workspace import Source, Workspace


@analysis(Measuring)
def measure(
    space: Workspace,
    source: Source,
    measures: str | Sequence[str] | None = None,
    *,
    words: bool = False,
    sample: int | None = None,
    exact: bool = False,
    **options: Unpack[Measuring],
) -> Finding:
    """Network measures: a row for each document or stored graph, or with `words` for each of its words.

    With `segment`, a value is the mean over runs of that many words. `sample` estimates slow measures from so
    many words, and `exact` waits for them. `write` stores the graphs with the values as properties.
    """
    wanted, settings = chosen(measures, words=words), Settings(options.get("seed", 0), sample)
    (found,) = graph_sets(space, options, (source, options.get("by") or EACH))
    tables.check_time(found.graphs, wanted, settings, exact=exact)
    build = found.stored() if options.get("write") else None
    table = (tables.word_table if words else tables.graph_table)(space.connection, found.graphs, wanted, settings)
    if build and words:
        write_words(found, table)
    elif build:
        annotate_graphs(space.connection, build, dict(zip(found.places, as_properties(table), strict=True)))
    # A stored segment is a graph in its own right.
    averaged = found.recipe.segment is not None and found.build is None
    rows = _word_rows(found, table, averaged) if words else _graph_rows(found, table, averaged)
    return Finding(rows, lambda: pages.measures(rows, wanted, found.recipe.described()), found.selection, None)


def _units(found: GraphSet, averaged: bool) -> tuple[list[str], list[int]]:
    """The names of what is reported on, and for each graph the one that it counts for."""
    if not averaged:
        return [member.name for member in found.members], list(range(len(found.members)))
    return [name for name, _ in found.groups], [n for n, own in enumerate(found.by_group) for _ in own]


def _graph_rows(found: GraphSet, table: pd.DataFrame, averaged: bool) -> pd.DataFrame:
    names, units = _units(found, averaged)
    if averaged:
        table = tables.averaged_by(table, np.array(units), len(names))
        table.insert(0, "segments", list(map(len, found.by_group)))
    return pd.concat([pd.DataFrame({"document": names}), table], axis=1)


def _word_rows(found: GraphSet, table: pd.DataFrame, averaged: bool) -> pd.DataFrame:
    """Within each document, the words with the most of the first measure come first."""
    names, units = _units(found, averaged)
    words = word_rows(found.graphs)
    rows = pd.concat([pd.DataFrame({"document": owners(found.graphs, units).astype(int)}), words, table], axis=1)
    if averaged:
        rows = rows.groupby(["document", *words.columns], as_index=False).mean()
    rows = rows.iloc[np.lexsort((-rows[table.columns[0]].round(12), rows["document"]))].reset_index(drop=True)
    return rows.assign(document=np.array(names, dtype=object)[rows["document"]])
