"""How many hidden edges each method of link prediction finds again."""

from collections.abc import Iterator

import numpy as np

from ..analytics import scoring
from ..cypher import jobs, links
from ..cypher.wordgraph import WordGraph
from ..database.connection import Connection
from ..database.errors import WordweftError
from .graphs import merged
from .options import listed, one_of
from .trials import Plan, Trial
from .workspace import Workspace

HELD_OUT_EDGES = 0.1
MOST_HELD_OUT = 1000


def linking(space: Workspace, plan: Plan) -> Iterator[Trial]:
    """A tenth of the edges are hidden, and as many are predicted."""
    names = [one_of(name, links.METHODS, "method") for name in listed(plan.method)] or links.METHODS
    found = merged(space, plan.source, plan.options)
    rests, hidden = zip(*(_with_hidden_edges(graph, plan.seed) for graph in found.graphs), strict=True)
    if not any(hidden):
        raise WordweftError(f"{found.selection.title} has too few edges to hold any out.")

    def recovered(job: Connection, task: tuple[str, WordGraph, list[tuple[int, int]]]) -> list[bool]:
        method, rest, pairs = task
        predicted = {(a, b) for a, b, _ in links.best_pairs(job, rest, method, len(pairs))} if pairs else set()
        return [pair in predicted for pair in pairs]

    outcomes = {
        name: {
            "found": np.concatenate(
                jobs.each(space.connection, recovered, [(name, *own) for own in zip(rests, hidden, strict=True)])
            )
        }
        for name in names
    }
    yield Trial(outcomes, {"precision": scoring.mean_of("found")}, np.arange(sum(map(len, hidden))))


def _with_hidden_edges(graph: WordGraph, seed: int) -> tuple[WordGraph, list[tuple[int, int]]]:
    source, target, _ = graph.links(undirected=True)
    chosen = np.random.default_rng(seed).permutation(len(source))[
        : min(int(HELD_OUT_EDGES * len(source)), MOST_HELD_OUT)
    ]
    pairs = list(zip(source[chosen].tolist(), target[chosen].tolist(), strict=True))
    hidden, edges = set(pairs), zip(graph.edges.source.tolist(), graph.edges.target.tolist(), strict=True)
    return graph.keeping(np.array([(min(edge), max(edge)) not in hidden for edge in edges], dtype=bool)), pairs
