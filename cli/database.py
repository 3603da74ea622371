"""Commands for the local database."""

from typer import Typer, echo

import wordweft

app = Typer(help="Start, stop and find the local Neo4j.", no_args_is_help=True)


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


def _print(facts: dict[str, object]) -> None:
    for name, value in facts.items():
        echo(f"{name.replace('_', ' ') + ':':15}{value}")
