"""Commands for merged and stored word graphs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

import wordweft

from .shared import GRAPHING, Exact, GraphSource, Write, prints_table, server, with_options

if TYPE_CHECKING:
    import pandas as pd

app = Typer(help="Build, mine and export graphs that merge texts.", no_args_is_help=True)

NewName = Annotated[str | None, Option("--name", metavar="NAME", help="Store it as this, in place of any so called.")]


@app.command()
@prints_table(*GRAPHING)
def build(
    source: Annotated[str, Argument(help="A file, a folder, a table or a corpus.")],
    name: NewName = None,
    **options: Any,
) -> "pd.DataFrame":
    """Store one graph of all the texts, or one for each value of --by."""
    return wordweft.build_graph(source, name, **options)


@app.command("list")
@prints_table(server)
def list_graphs(
    name: Annotated[str | None, Argument(help="List the graphs under this name.")] = None, **options: Any
) -> "pd.DataFrame":
    """List the stored graphs."""
    return wordweft.list_graphs(name, **options)


@app.command()
@prints_table(*GRAPHING)
def links(
    source: GraphSource,
    method: Annotated[
        str,
        Option(
            metavar="NAME",
            help="common-neighbours, jaccard, adamic-adar, resource-allocation or preferential-attachment.",
        ),
    ] = "adamic-adar",
    top: Annotated[int, Option(metavar="N", help="The edges that each round adds.")] = 10,
    rounds: Annotated[int, Option(metavar="N", help="Each round sees the edges of the last.")] = 1,
    name: NewName = None,
    **options: Any,
) -> "pd.DataFrame":
    """Predict missing edges, and store a copy that has them."""
    return wordweft.predict_links(source, method=method, top=top, rounds=rounds, name=name, **options)


@app.command()
@prints_table(*GRAPHING)
def communities(
    source: GraphSource,
    method: Annotated[str, Option(metavar="NAME", help="leiden, or betweenness for small graphs.")] = "leiden",
    resolution: Annotated[float, Option(metavar="X", help="For leiden: higher gives more communities.")] = 1.0,
    parts: Annotated[int | None, Option(metavar="N", help="For betweenness. Default: the best modularity.")] = None,
    exact: Exact = False,
    write: Write = False,
    **options: Any,
) -> "pd.DataFrame":
    """Find the groups of words that keep together."""
    return wordweft.find_communities(
        source, method=method, resolution=resolution, parts=parts, exact=exact, write=write, **options
    )


@app.command()
@prints_table(*GRAPHING)
def patterns(
    source: GraphSource, top: Annotated[int, Option(metavar="N", help="How many to find.")] = 5, **options: Any
) -> "pd.DataFrame":
    """Find what recurs in the texts' star graphs, with SUBDUE."""
    return wordweft.find_patterns(source, top=top, **options)


def export(
    source: GraphSource,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", dir_okay=False, help="Write the graph here.")
    ] = None,
    format: Annotated[
        str | None, Option(metavar="NAME", help="graphml, gexf or csv. Default: as --output ends, or graphml.")
    ] = None,
    **options: Any,
) -> None:
    """Write a graph for Gephi or another tool."""
    exported = wordweft.export_graph(source, output, format, **options)
    if not output:
        sys.stdout.write(exported)


app.command()(with_options(export, export, *GRAPHING))


@app.command()
@prints_table(server)
def drop(name: Annotated[str, Argument(help="As `graph list` shows it.")], **options: Any) -> "pd.DataFrame":
    """Delete a stored graph. Its texts stay."""
    return wordweft.drop_graph(name, **options)
