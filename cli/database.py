"""Commands for the database and the downloads."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer, confirm, echo

import wordweft

from ..database import settings
from ..database.errors import WordweftError
from .shared import prints_table, server, with_options

if TYPE_CHECKING:
    import pandas as pd

app = Typer(help="Start, check, back up and remove the database.", no_args_is_help=True)
top = Typer()

Yes = Annotated[bool, Option("--yes", help="Do not ask first.")]


def on_any_server(command: Callable[..., None]) -> Callable[..., None]:
    return app.command()(with_options(command, command, server))


@app.command()
def start() -> None:
    """Start the local Neo4j. Other commands do so when they need it."""
    _print(wordweft.start_database())


@app.command()
def stop() -> None:
    """Stop the local Neo4j. What it stores is kept."""
    echo("Stopped the local Neo4j." if wordweft.stop_database() else "The local Neo4j was not running.")


@app.command()
def status() -> None:
    """Say whether the local Neo4j runs, and how to reach it."""
    _print(wordweft.database_status())


def _judge(checked: "pd.DataFrame") -> None:
    if not checked["ok"].all():
        raise Exit(1)


@app.command()
@prints_table(server, afterwards=_judge)
def check(**options: Any) -> "pd.DataFrame":
    """Report the server's version, its Graph Data Science, and your rights."""
    return wordweft.check_database(**options)


@on_any_server
def backup(file: Annotated[Path, Argument(help="A new file.")], **options: Any) -> None:
    """Write all corpora, graphs and answers into a file, without deleted text."""
    wordweft.backup_database(file, **options)
    echo(f"Wrote {file}. It holds the texts, unencrypted.")


@on_any_server
def restore(file: Annotated[Path, Argument(help="A backup.")], yes: Yes = False, **options: Any) -> None:
    """Put a backup in place of all that wordweft has stored."""
    from ..verbs.backups import OccupiedError

    try:
        wordweft.restore_database(file, replace=yes, **options)
    except OccupiedError as error:
        _ask(str(error))
        wordweft.restore_database(file, replace=True, **options)
    echo(f"Restored {file}.")


@app.command()
def compact() -> None:
    """Rebuild the local store, which rids its files of deleted text."""
    before, after = wordweft.compact_database()
    echo(f"Rebuilt the store: {after / 1e6:,.0f} MB, from {before / 1e6:,.0f} MB. The local Neo4j is stopped.")


@on_any_server
def destroy(
    downloads: Annotated[bool, Option("--downloads", help="Empty the cache of downloads too.")] = False,
    yes: Yes = False,
    **options: Any,
) -> None:
    """Delete the local database, or wordweft's part of another."""
    uri = settings.uri(options["uri"])
    what = f"all that wordweft has stored at {uri}" if uri else f"the database in {settings.home()}, with all its nodes"
    if not yes:
        _ask(f"This deletes {what}.")
    wordweft.destroy_database(downloads=downloads, **options)
    echo(f"Deleted {what}." + ("" if downloads else f" Downloads stay in {settings.cache()}."))


@top.command()
def fetch(
    language: Annotated[list[str] | None, Option(metavar="CODES", help="Besides English, such as es,de.")] = None,
) -> None:
    """Download all that the commands need, into a cache that can be carried."""
    echo(f"All is in {wordweft.fetch(language)}. On another machine, point WORDWEFT_CACHE at a copy of it.")


def _ask(warning: str) -> None:
    if not sys.stdin.isatty():
        raise WordweftError(f"{warning} Give --yes to go on.")
    confirm(f"{warning} Go on?", abort=True, err=True)


def _print(facts: dict[str, object]) -> None:
    for name, value in facts.items():
        echo(f"{name.replace('_', ' ') + ':':15}{value}")
