"""Measures of many graphs, as a table. The database works on the next batches while Python finishes one."""

import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ...cypher import jobs, projections
from ...cypher.batches import batches
from ...cypher.scores import Settings, scores_of
from ...cypher.wordgraph import WordGraph
from ...database.connection import Connection
from ...database.errors import WordweftError
from ...database.wording import PATIENCE_SECONDS, counted, duration
from ..arrays import Floats, Indexes, ratio
from .catalogue import Measure
from .network import Network

log = logging.getLogger(__name__)

# Each search for paths takes time in proportion to the whole projection.
VERTICES_A_SEARCH = 6_000
VERTICES_A_PROJECTION = 40_000
SUGGESTED_SAMPLE = 200
COUNTS = ("vertices", "edges")
WORD_COUNTS = ("degree", "in_degree", "out_degree", "strength", "in_strength", "out_strength", "coreness", "triangles")


def check_time(graphs: Sequence[WordGraph], measures: Sequence[Measure], settings: Settings, *, exact: bool) -> None:
    """Say what will take long, and refuse it if a sample would do much better and `exact` does not insist."""
    if settings.sample is not None and (settings.sample < 2 or exact):
        raise WordweftError("--sample takes 2 words or more, and does not go with --exact.")

    def seconds(measure: Measure, sample: int | None) -> float:
        return sum(measure.costs[graph.weighted].seconds(graph, sample) for graph in graphs)

    for measure in (one for one in measures if one.costs[0].rate):
        if (needed := seconds(measure, settings.sample)) > PATIENCE_SECONDS:
            samples = [SUGGESTED_SAMPLE >> halvings for halvings in range(4)]
            sample = next((size for size in samples if seconds(measure, size) < PATIENCE_SECONDS), samples[-1])
            if not (exact or settings.sample) and seconds(measure, sample) < needed / 3:
                raise WordweftError(
                    f"Exact {measure.name} would take {duration(needed)}. --sample {sample} estimates it from "
                    f"{sample} words of each graph in {duration(seconds(measure, sample))}; --exact waits."
                )
            log.warning("%s will take %s. Smaller graphs (--segment) are much faster.", measure.name, duration(needed))


def graph_table(
    connection: Connection, graphs: Sequence[WordGraph], measures: Sequence[Measure], settings: Settings
) -> pd.DataFrame:
    """A row for each graph. A graph without words has blanks."""
    blank = [0 if column in COUNTS else np.nan for column in columns_of(measures)]

    def row(network: Network) -> Any:
        return np.hstack([_of_graph(measure, network) for measure in measures]) if len(network) else blank

    rows = for_each(connection, graphs, len(graphs), measures, settings, row)
    table = pd.DataFrame(rows, columns=columns_of(measures), dtype=float)
    return table.astype({column: int for column in COUNTS if column in table})


def word_table(
    connection: Connection, graphs: Sequence[WordGraph], measures: Sequence[Measure], settings: Settings
) -> pd.DataFrame:
    """A row for each word of each graph, in their order."""
    blank = np.empty((0, len(columns_of(measures))))

    def block(network: Network) -> Any:
        return np.column_stack([measure.formula(network) for measure in measures]) if len(network) else blank

    rows = for_each(connection, graphs, len(graphs), measures, settings, block)
    table = pd.DataFrame(np.concatenate(rows), columns=columns_of(measures))
    return table.astype({column: int for column in WORD_COUNTS if column in table})


def averaged_by(table: pd.DataFrame, groups: Indexes, size: int) -> pd.DataFrame:
    """A row for each of so many groups: the mean of its segments' rows, or blanks if it has none."""
    if short := size - len(np.unique(groups)):
        log.warning("%s too short for one segment, and left blank.", counted(short, "text"))
    return table.groupby(groups).mean().reindex(range(size))


def columns_of(measures: Sequence[Measure]) -> list[str]:
    return [column for measure in measures for column in measure.columns]


def _of_graph(measure: Measure, network: Network) -> Floats:
    values: Floats = measure.formula(network)
    if measure.of == "graph":
        return values
    return ratio(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0), np.nan)


def for_each(
    connection: Connection,
    graphs: Iterable[WordGraph],
    total: int,
    measures: Sequence[Measure],
    settings: Settings,
    finish: Callable[[Network], Any],
) -> list[Any]:
    names = {score for measure in measures for score in measure.scores}
    if names - {"eigenvector"}:
        projections.require_gds(connection)

    def scored(job: Connection, batch: list[WordGraph]) -> list[Network]:
        filled = list(filter(len, batch))
        scores = iter(scores_of(job, filled, names, settings) if filled else [])
        return [Network(graph, next(scores) if len(graph) else {}, settings) for graph in batch]

    limit = VERTICES_A_SEARCH if names & {"betweenness", "closeness", "harmonic"} else VERTICES_A_PROJECTION
    bar = tqdm(total=total, unit="graph", desc="Measuring", disable=None, leave=False, delay=1)
    finished = []
    with bar, jobs.running(connection, scored, batches(graphs, len, limit)) as results:
        for networks in results:
            while networks:
                finished.append(finish(networks.pop(0)))
                bar.update()
    return finished
