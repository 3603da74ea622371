"""Graphs in the memory of Graph Data Science. Each is dropped after use, or swept if its client was killed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..database import owners
from ..database.connection import Connection
from ..database.errors import WordweftError
from .queries import query
from .textgraph import end_to_end
from .wordgraph import WordGraph

PREFIX = "wordweft-"
Weight = Literal["count", "length"] | None


@dataclass(frozen=True)
class Projection:
    """The vertices of its graphs are numbered one after another."""

    connection: Connection
    name: str
    size: int

    def stream(self, algorithm: str, **settings: Any) -> NDArray[np.float64]:
        """A value for each vertex. Jobs run side by side, so an algorithm has one thread unless told."""
        settings = {"concurrency": 1, "logProgress": False, **settings}
        vertices, values = self.connection.run(query(f"gds_{algorithm}"), name=self.name, settings=settings)[0]
        scores = np.zeros(self.size)
        scores[vertices] = values
        return scores


@contextmanager
def projected(
    connection: Connection, graphs: Sequence[WordGraph], *, undirected: bool = False, weight: Weight = None
) -> Iterator[Projection]:
    """Project graphs of one model together. Their edges' `weight` property is a count or a length."""
    offsets = np.cumsum([0, *map(len, graphs)])
    links = [graph.links(undirected=undirected) for graph in graphs]
    ends = np.stack([end_to_end(links, end, offsets) for end in ("source", "target")])
    weights = np.concatenate([own.lengths() if weight == "length" else own.weight for own in links], dtype=float)
    size = int(offsets[-1])
    if not ends.size:
        # GDS refuses to run on a projection without edges, so two spare vertices get one.
        ends, weights, size = np.array([[size], [size + 1]]), np.ones(1), size + 2
    lone = np.flatnonzero(np.bincount(ends.ravel(), minlength=size) == 0).tolist()
    name = PREFIX + owners.mark()
    try:
        connection.run(
            query("projection_create"),
            name=name,
            sources=ends[0].tolist() + lone,
            targets=ends[1].tolist(),
            weights=weights.tolist() if weight else None,
            undirected=["*"] if undirected or not graphs[0].directed else [],
        )
        yield Projection(connection, name, size)
    finally:
        replace(connection, job=None).run(query("projection_drop"), name=name)


def sweep(connection: Connection) -> bool:
    """Drop the projections that killed commands left, and say whether the server has GDS."""
    if not connection.run(query("gds_present"))[0]["present"]:
        return False
    for (name,) in connection.run(query("projection_list"), prefix=PREFIX):
        if owners.is_gone(name.removeprefix(PREFIX)):
            connection.run(query("projection_drop"), name=name)
    return True


def require_gds(connection: Connection) -> None:
    if not sweep(connection):
        raise WordweftError(
            f"This needs Graph Data Science, which the Neo4j at {connection.address} lacks. "
            "Install it there, or use the local database."
        )
