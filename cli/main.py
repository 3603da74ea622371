"""The `wordweft` command."""

import io
import logging
import os
import sys
from typing import Annotated

from typer import Exit, Option, Typer, echo

from ..database.collector import collect_seldom
from ..database.errors import WordweftError
from . import authorship, browsing, content, corpus, database, evaluation, graphs, labels, networks, serving

INTERRUPTED = 130

app = Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False)
app.add_typer(authorship.app)
app.add_typer(labels.app)
app.add_typer(content.app)
app.add_typer(evaluation.app)
app.add_typer(networks.app)
app.add_typer(graphs.app, name="graph")
app.add_typer(browsing.app)
app.add_typer(corpus.app)
app.add_typer(serving.app)
app.add_typer(database.top)
app.add_typer(database.app, name="db")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        echo(f"wordweft {version('wordweft')}")
        raise Exit


@app.callback()
def wordweft(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Text analytics on word graphs in Neo4j. Start with `wordweft demo`."""


def main() -> None:
    collect_seldom()
    notices = logging.getLogger("wordweft")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (WordweftError, OSError) as error:
        sys.exit(f"Error: {error}")
    except SystemExit as ended:
        if ended.code == INTERRUPTED:
            # Python would wait for the threads that still write, whose transactions are whole or nothing anyway.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
