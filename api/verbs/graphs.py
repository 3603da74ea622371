"""Building, listing, dropping and exporting word graphs."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import pandas as pd

from ..cypher import builds
from ..database.errors import WordweftError
from .graphsets import GraphSet, find_build, free_name, graph_sets, store
from .options import Graphing, Reading, check_files, one_of
from .recipes import EACH, Recipe
from .workspace import GRAPH_PREFIX, Source, Workspace, workspace

if TYPE_CHECKING:
    import networkx as nx

SIZES = ["documents", "vertices", "edges"]


def build_graph(source: Source, name: str | None = None, **options: Unpack[Graphing]) -> pd.DataFrame:
    """Store one graph of all the source's texts, or one for each value of `by`, or for each `segment`.

    `by="document"` gives each text its own. A row for each graph, with the name by which others can use it.
    """
    with workspace(options, Graphing) as space:
        if find_build(space, source):
            raise WordweftError(f"{source} is a stored graph already. Give the texts to build from.")
        graphs = merged(space, source, options)
        build = store(graphs, free_name(graphs.selection, graphs.recipe) if name is None else name, graphs.members)
        return _listed(space, build)


def list_graphs(name: str | None = None, uri: str | None = None) -> pd.DataFrame:
    """A row for each stored name or, given one, for each of its graphs."""
    with workspace(Reading(uri=uri)) as space:
        if name is not None:
            return _listed(space, _named(space, name))
        rows = []
        for build in builds.find(space.connection):
            graphs = builds.graphs(space.connection, build)
            sizes = [sum(graph[size] for graph in graphs) for size in SIZES[1:]]
            rows.append(
                [
                    build.name,
                    len(graphs),
                    *sizes,
                    build.status,
                    Recipe.from_json(build.recipe).described(),
                    build.corpus,
                ]
            )
    return pd.DataFrame(rows, columns=["name", "graphs", "vertices", "edges", "status", "model", "corpus"])


def drop_graph(name: str, uri: str | None = None) -> pd.DataFrame:
    """Delete the graphs of this name. Their texts stay."""
    with workspace(Reading(uri=uri)) as space:
        build = _named(space, name)
        builds.discard(space.connection, build)
    return pd.DataFrame({"dropped": [build.name]})


def read_graphs(source: Source, **options: Unpack[Graphing]) -> "dict[str, nx.Graph[str]]":
    """A stored graph, or those that `build_graph` would store, as networkx graphs by their names."""
    from ..report.networks import to_networkx

    with workspace(options, Graphing) as space:
        members = merged(space, source, options).members
    graphs = {member.name: to_networkx(member.graph) for member in members}
    if len(graphs) < len(members):
        raise WordweftError("Two documents have one name. Give each row its own id, or choose with where.")
    return graphs


def export_graph(
    source: Source, output: str | os.PathLike[str] | None = None, format: str | None = None, **options: Unpack[Graphing]
) -> str:
    """The graphs of `read_graphs` as GraphML, GEXF or CSV, which is also written to `output` if that is given."""
    from ..report.networks import EXPORTS

    check_files(output)
    kind = one_of(format or (Path(output).suffix[1:] if output else "graphml"), EXPORTS, "format")
    with workspace(options, Graphing) as space:
        members = merged(space, source, options).members
    exported = EXPORTS[kind]([(member.name, member.graph) for member in members])
    if output:
        Path(output).write_text(exported, encoding="utf-8")
    return exported


def merged(space: Workspace, source: Source, options: Mapping[str, Any]) -> GraphSet:
    """What the graph commands work on: a stored graph, or a source's texts merged. Segments go by their text."""
    return graph_sets(space, options, (source, options.get("by") or (EACH if options.get("segment") else None)))[0]


def _named(space: Workspace, name: str) -> builds.Build:
    found = find_build(space, GRAPH_PREFIX + name.removeprefix(GRAPH_PREFIX))
    assert found
    if found[1]:
        raise WordweftError(f"The graphs of {found[0].name} go together. Give that name alone.")
    return found[0]


def _listed(space: Workspace, build: builds.Build) -> pd.DataFrame:
    graphs = pd.DataFrame(builds.graphs(space.connection, build), columns=["graph", *SIZES])
    return graphs.assign(graph=build.name + "/" + graphs["graph"] if Recipe.from_json(build.recipe).by else build.name)
