"""From what the user calls a source or a stored graph to word graphs, and back into the store."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

from ..cypher import builds, corpora, jobs, words
from ..cypher.builds import Build
from ..cypher.graphmodels import GraphModel
from ..cypher.links import Prediction
from ..cypher.wordgraph import WordGraph
from ..cypher.words import Member
from ..database import owners
from ..database.connection import Connection
from ..database.errors import WordweftError
from ..ingest.records import clean
from .recipes import Group, Recipe
from .selection import Selection
from .workspace import GRAPH_PREFIX, LONGEST_NAME, Source, Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class GraphSet:
    """The graphs that a recipe makes of some documents.

    With a `build` they are stored. They are derived from the texts either way, and only predicted edges are read.
    """

    selection: Selection
    recipe: Recipe
    build: Build | None = None

    @property
    def connection(self) -> Connection:
        return self.selection.connection

    @cached_property
    def groups(self) -> list[Group]:
        groups = self.recipe.groups(self.selection)
        if not groups:
            raise self._nothing()
        return groups

    @cached_property
    def by_group(self) -> list[list[Member]]:
        """The members of each group: one, or its segments."""
        derived = self.recipe.derive(self.connection, self.groups)
        if not any(derived):
            raise self._nothing()
        if self.build and self.recipe.links:
            added, places = words.predicted(self.connection, self.build), iter(self._places(derived))
            return [[m._replace(graph=m.graph.with_edges(added.get(next(places), []))) for m in own] for own in derived]
        return derived

    @property
    def members(self) -> list[Member]:
        return [member for own in self.by_group for member in own]

    @property
    def graphs(self) -> list[WordGraph]:
        return [member.graph for member in self.members]

    @property
    def places(self) -> list[int]:
        """Each member's index in the build."""
        return self._places(self.by_group)

    def stored(self) -> Build:
        """The build of these graphs, which is made unless there is one."""
        if self.build:
            return self.build
        name = free_name(self.selection, self.recipe)
        found = builds.find(self.connection, name)
        return found[0] if found and _is_current(found[0], self.selection) else store(self, name, self.members)

    def _places(self, derived: list[list[Member]]) -> list[int]:
        if not (self.build and self.recipe.only):
            return list(range(sum(map(len, derived))))
        listed = [graph["graph"] for graph in builds.graphs(self.connection, self.build)]
        names = {member.name for own in derived for member in own}
        return [place for place, name in enumerate(listed) if name in names]

    def _nothing(self) -> WordweftError:
        if not self.recipe.only:
            return WordweftError(f"No text in {self.selection.title} has {self.recipe.segment} words. Lower --segment.")
        title = self.selection.title
        return WordweftError(f"{title} has no graph {self.recipe.only!r}. `wordweft graph list {title}` shows them.")


def graph_sets(space: Workspace, options: Mapping[str, Any], *sources: tuple[Source, str | None]) -> list[GraphSet]:
    """The graphs of each source, which comes with what it is merged by unless it is a stored graph.

    A stored graph lends its model to the other sources, so that like is compared with like.
    """
    opened = {n: found for n, (source, _) in enumerate(sources) if (found := _open(space, source))}
    model = _agreed_model(options, list(opened.values()))
    rest = [n for n in range(len(sources)) if n not in opened]
    if not rest and (fixed := [name for name in ("by", "segment", "where") if options.get(name)]):
        raise WordweftError(f"--{fixed[0]} does not apply to a stored graph. Give it the texts instead.")
    sets = {n: replace(found, recipe=replace(found.recipe, model=model)) for n, found in opened.items()}
    recipes = {n: replace(Recipe.of(options, space.reading, sources[n][1]), model=model) for n in rest}
    for n, selection in zip(
        rest, space.select(*(sources[n][0] for n in rest), where=options.get("where")), strict=True
    ):
        selection.announce()
        sets[n] = GraphSet(selection, recipes[n])
    return [sets[n] for n in range(len(sources))]


def find_build(space: Workspace, source: Source) -> tuple[Build, str | None] | None:
    """The build that `NAME`, `NAME/GRAPH` or `graph:NAME` means, and the graph if one is named."""
    if not isinstance(source, str):
        return None
    name, _, only = clean(source.removeprefix(GRAPH_PREFIX)).partition("/")
    found = builds.find(space.connection, name)
    if source.startswith(GRAPH_PREFIX):
        if not found:
            raise WordweftError(f"There is no stored graph {name!r}. `wordweft graph list` shows those that there are.")
    elif found and (os.path.exists(source) or corpora.find(space.connection, source)):  # noqa: PTH110
        raise WordweftError(
            f"{source} is both a stored graph and texts. Write {GRAPH_PREFIX}{source}, ./{source} or corpus:{source}."
        )
    return (found[0], only or None) if found else None


def linked(connection: Connection, members: list[Member], steps: tuple[Prediction, ...]) -> list[Member]:
    def link(job: Connection, member: Member) -> Member:
        for step in steps:
            member = member._replace(graph=step.apply(job, member.graph))
        return member

    return jobs.each(connection, link, members) if steps else members


def store(graphs: GraphSet, name: str, members: list[Member]) -> Build:
    """Store the members that a set's recipe gives, in place of any build of that name."""
    if not (0 < len(name) <= LONGEST_NAME and name == clean(name) and not re.search("[/:]", name)):
        raise WordweftError(f"A graph's name has 1 to {LONGEST_NAME} characters, and no slash, colon or outer space.")
    corpus = graphs.selection.corpus
    if corpus.owner:
        raise WordweftError("A DataFrame is not kept, so neither are its graphs. First store(frame, corpus='NAME').")
    build = Build(owners.mark(), name, corpus.name, graphs.recipe.to_json(), graphs.selection.digest())
    words.write(graphs.connection, build, members)
    log.info("Stored the graph %s.", name)
    return build


def free_name(selection: Selection, recipe: Recipe) -> str:
    """A name that tells of the recipe, and that no other recipe's build has."""
    traits = [
        recipe.model.graph != GraphModel.graph and recipe.model.graph,
        recipe.only or f"by-{recipe.by}" if recipe.by else not recipe.segment and "merged",
        recipe.segment and "segments",
        recipe.links and "linked",
    ]
    stem = re.sub(r"[\s/:]+", "-", "-".join([selection.short_name[:80], *(trait for trait in traits if trait)]))[:150]
    own = (selection.corpus.name, recipe.to_json())
    taken = {build.name for build in builds.find(selection.connection) if (build.corpus, build.recipe) != own}
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)


def _open(space: Workspace, source: Source) -> GraphSet | None:
    """A stored graph, built again first if its texts have changed."""
    found = find_build(space, source)
    if not found:
        return None
    build, only = found
    recipe = Recipe.from_json(build.recipe)
    own = replace(space, reading=recipe.reading, label_column=recipe.label_column)
    selection = own.reopen(build.corpus, build.name, recipe.where)
    if not all(_is_current(now, selection) for now in builds.find(space.connection, build.name)):
        fresh = GraphSet(selection, recipe)
        build = store(fresh, build.name, linked(space.connection, fresh.members, recipe.links))
    if recipe.only and only and only.partition("#")[0] != recipe.only.partition("#")[0]:
        raise WordweftError(f"{build.name} has only the graph {recipe.only!r}.")
    return GraphSet(selection, replace(recipe, only=only or recipe.only), build)


def _agreed_model(options: Mapping[str, Any], stored: list[GraphSet]) -> GraphModel:
    if not stored:
        return GraphModel.of(options)
    given = {name: value for name, value in options.items() if value is not None}
    model = GraphModel.of(asdict(stored[0].recipe.model) | given)
    for graphs in stored:
        # Every graph has its counts, so any can be read as weighted.
        if replace(graphs.recipe.model, weighted=model.weighted) != model:
            raise WordweftError(
                f"{graphs.selection.title} was built as {graphs.recipe.described()}, which the other graph or the "
                "options contradict. Build it again, or leave those options out."
            )
    return model


def _is_current(build: Build, selection: Selection) -> bool:
    return build.status == "current" and build.digest == selection.digest()
