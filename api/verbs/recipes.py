"""Recipes: how the documents of a source become word graphs."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any

from ..cypher import jobs, texts
from ..cypher.batches import batches
from ..cypher.documents import Document
from ..cypher.graphmodels import GraphModel
from ..cypher.links import Prediction
from ..cypher.textgraph import TextGraph
from ..cypher.words import Member
from ..database.connection import Connection
from ..database.wording import counted, some
from ..ingest.records import ReadOptions
from .options import flags
from .selection import Selection, conditions

log = logging.getLogger(__name__)

EACH = "document"

Group = tuple[str, list[Document]]


@dataclass(frozen=True)
class Recipe:
    """`by` is a column, EACH for a graph a document, or None for one graph of all. `where` is as it was typed.

    `only` names the one group or segment that is wanted.
    """

    model: GraphModel
    by: str | None
    segment: int | None
    where: tuple[str, ...]
    reading: ReadOptions
    label_column: str | None
    links: tuple[Prediction, ...] = ()
    only: str | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any], reading: ReadOptions, by: str | None) -> "Recipe":
        where = sorted(
            f"{column}={value}" for column, values in conditions(options.get("where")).items() for value in values
        )
        return cls(
            GraphModel.of(options), by, options.get("segment"), tuple(where), reading, options.get("label_column")
        )

    @classmethod
    def from_json(cls, stored: str) -> "Recipe":
        parts = json.loads(stored)
        links = tuple(Prediction(**step) for step in parts["links"])
        model, reading = GraphModel.of(parts["model"]), ReadOptions(**parts["reading"])
        return cls(**parts | {"model": model, "reading": reading, "where": tuple(parts["where"]), "links": links})

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def described(self) -> str:
        """The options that would make it."""
        usual = asdict(GraphModel.of({"graph": self.model.graph}))
        options = {name: value for name, value in asdict(self.model).items() if value != usual[name]}
        options |= {"by": self.by, "segment": self.segment}
        typed = [word for name, value in options.items() for word in flags(name, value)]
        steps = [f"+ {step.rounds} × {step.count} {step.method} links" for step in self.links]
        return " ".join([self.model.graph, *typed, *(f"--where {own}" for own in self.where), *steps])

    def groups(self, selection: Selection) -> list[Group]:
        """The documents that belong together, by name."""
        wanted = (self.only, self.only.rpartition("#")[0] if self.segment else None) if self.only else None
        return [group for group in self._groups(selection) if not wanted or group[0] in wanted]

    def _groups(self, selection: Selection) -> list[Group]:
        if self.by == EACH:
            return selection.each_alone()
        if self.by is None:
            return [(selection.short_name, selection.documents)]
        return [(value, own.documents) for value, own in selection.grouped(self.by)]

    def derive(self, connection: Connection, groups: Sequence[Group]) -> list[list[Member]]:
        """For each group its graph, or one for each of its segments. Links are not yet predicted."""
        read = with_texts(connection, groups)
        if self.segment is None:
            graphs = self.model.derive_each(own for _, own in read)
            derived = [[Member(*group, graph)] for group, graph in zip(groups, graphs, strict=True)]
        else:
            derived = [self._segments(group, own) for group, own in read]
        if empty := [member.name for own in derived for member in own if not len(member.graph.walk)]:
            log.warning("No word is left in %s: %s", counted(len(empty), "graph"), some(empty))
        return derived

    def _segments(self, group: Group, own: list[TextGraph]) -> list[Member]:
        name, documents = group
        parts = [
            (d, part)
            for d, text in zip(documents, own, strict=True)
            for part in self.model.segments(text, self.segment)
        ]
        named = [(f"{name}#{number}", *part) for number, part in enumerate(parts, 1)]
        named = [part for part in named if self.only in (None, name, part[0])]
        graphs = self.model.derive_singly(part for _, _, part in named)
        return [Member(title, [d], graph) for (title, d, _), graph in zip(named, graphs, strict=True)]


def with_texts(connection: Connection, groups: Sequence[Group]) -> Iterator[tuple[Group, list[TextGraph]]]:
    """Each group with its documents' texts, of which only a few batches are in memory at a time."""

    def read(job: Connection, batch: list[Group]) -> list[tuple[Group, list[TextGraph]]]:
        found = iter(texts.read(job, [document for _, documents in batch for document in documents]))
        return [(group, list(islice(found, len(group[1])))) for group in batch]

    listed = batches(groups, lambda group: sum(map(texts.size, group[1])), texts.TOKENS_A_READ)
    with jobs.running(connection, read, listed) as results:
        for batch in results:
            yield from batch
