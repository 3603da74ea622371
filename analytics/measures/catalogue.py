"""What is known of each measure besides its formula."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, TypeVar

from ...cypher.wordgraph import WordGraph
from ...database.errors import WordweftError
from .network import Network

Formula = TypeVar("Formula", bound=Callable[[Network], Any])

FOR_WORDS = ("degree", "strength", "closeness", "betweenness", "pagerank", "clustering", "coreness")
FOR_GRAPHS = ("vertices", "edges", "density", "degree", "selectivity", "clustering", "transitivity", "assortativity")


class Cost(NamedTuple):
    """About `rate` seconds for each vertex and arc, times the number of starting words to the `power`."""

    rate: float = 0
    power: float = 1
    sampled: bool = True

    def seconds(self, graph: WordGraph, sample: int | None) -> float:
        starts = min(len(graph), sample or len(graph)) if self.sampled else len(graph)
        arcs = len(graph.edges.source) * (1 if graph.directed else 2)
        return float(self.rate * (len(graph) + arcs) * starts**self.power)


FREE = Cost()


@dataclass(frozen=True)
class Measure:
    """A measure `of` words gives a value for each; with several `columns`, a row for each.

    `scores` names what it needs from the database. `costs` holds one for plain and one for weighted graphs.
    """

    name: str
    formula: Callable[[Network], Any]
    of: Literal["word", "graph"]
    runs: str
    scores: tuple[str, ...]
    columns: tuple[str, ...]
    costs: tuple[Cost, Cost]


MEASURES: dict[str, Measure] = {}


def measure(
    of: Literal["word", "graph"],
    runs: str,
    *scores: str,
    columns: Iterable[object] = (),
    cost: Cost = FREE,
    weighted_cost: Cost | None = None,
) -> Callable[[Formula], Formula]:
    """Enter a function in the catalogue. Its docstring is the definition that the manual shows."""

    def enter(formula: Formula) -> Formula:
        name = formula.__name__
        named = tuple(f"{name}_{column}" for column in columns) or (name,)
        MEASURES[name] = Measure(name, formula, of, runs, scores, named, (cost, weighted_cost or cost))
        return formula

    return enter


def chosen(names: str | Iterable[str] | None, *, words: bool) -> list[Measure]:
    """The measures that a user names, in a list or with commas. A measure of words gives a graph its mean."""
    typed = ",".join([names] if isinstance(names, str) else names or ()).lower().replace("-", "_").replace(",", " ")
    listed = typed.split() or (FOR_WORDS if words else FOR_GRAPHS)
    if "all" in listed:
        return [one for one in MEASURES.values() if one.of == "word" or not words]
    by_column = {column: one for one in MEASURES.values() for column in (one.name, *one.columns)}
    for name in listed:
        if name not in by_column:
            alike = get_close_matches(name, MEASURES, n=3)
            hint = f"Did you mean {' or '.join(alike)}?" if alike else f"There are: {', '.join(MEASURES)}."
            raise WordweftError(f"There is no measure {name!r}. {hint}")
        if words and by_column[name].of == "graph":
            raise WordweftError(f"{name} is a measure of a whole graph. Leave out --words.")
    return list(dict.fromkeys(by_column[name] for name in listed))
