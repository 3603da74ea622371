"""Commands about who wrote a text."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Typer, echo

import wordweft

from .shared import ANALYSIS, prints_table, server

if TYPE_CHECKING:
    import pandas as pd

app = Typer()


@app.command()
@prints_table(*ANALYSIS)
def attribute(
    known: Annotated[str, Argument(help="Texts whose authors are known: a folder, a table or a corpus.")],
    unknown: Annotated[str, Argument(help="The texts in question: a file, a folder, a table or a corpus.")],
    **options: Any,
) -> "pd.DataFrame":
    """Say which of the known authors wrote each unknown text.

    Authors are read from subfolders, from names like Austen_Emma.txt, from a metadata.csv, or from a
    table's author column.
    """
    return wordweft.attribute(known, unknown, **options)


def _conclude(answers: "pd.DataFrame") -> None:
    from ..verbs.demo import folder

    known, unknown = (shlex.quote(str(folder() / part)) for part in ("known", "unknown"))
    echo(
        f"\n{(answers['author'] == answers['truth']).sum()} of {len(answers)} right. Each president's last two "
        "addresses were held out.\n\nTry next (in a clone, the command is .venv/bin/wordweft):\n"
        f"  wordweft attribute {known} {unknown} --format csv\n"
        "  wordweft attribute KNOWN UNKNOWN    your own texts: KNOWN has a subfolder for each author\n"
        "  wordweft db status                  where to see the graphs in Neo4j Browser\n"
        "  wordweft db stop                    free the database's memory",
        err=True,
    )


@app.command()
@prints_table(server, afterwards=_conclude)
def demo(**options: Any) -> "pd.DataFrame":
    """Attribute State of the Union addresses, beside the truth."""
    return wordweft.demo(**options).drop(columns=["runner_up_probability"])
