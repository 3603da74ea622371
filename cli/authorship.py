"""Commands about who wrote a text."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer, echo

import wordweft

from .shared import ANALYSIS, Clusters, Method, OpenSet, Traits, controls, delta_tables, prints_table, saving, server

if TYPE_CHECKING:
    import pandas as pd

app = Typer()


@app.command()
@prints_table(saving, controls, delta_tables, *ANALYSIS)
def attribute(
    known: Annotated[str, Argument(help="Texts whose authors are known: a folder, a table, a corpus; or a model.")],
    unknown: Annotated[str, Argument(help="The texts in question: a file, a folder, a table or a corpus.")],
    open_set: OpenSet = False,
    rolling: Annotated[bool, Option("--rolling", help="Attribute each text window by window.")] = False,
    window: Annotated[int, Option(metavar="N", help="The words in a window of --rolling.")] = 1000,
    method: Method = None,
    **options: Any,
) -> "pd.DataFrame":
    """Say which of the known authors wrote each unknown text.

    Authors are read from subfolders, from names like Austen_Emma.txt, from a metadata.csv, or from a
    table's author column.
    """
    return wordweft.attribute(
        known, unknown, open_set=open_set, rolling=rolling, window=window, method=method, **options
    )


@app.command()
@prints_table(saving, *ANALYSIS)
def verify(
    known: Annotated[str, Argument(help="One person's texts, or problems in PAN's layout.")],
    unknown: Annotated[str | None, Argument(help="The texts in question, unless KNOWN holds problems.")] = None,
    reference: Annotated[
        str | None, Option(metavar="SOURCE", help="Other authors' texts, solved PAN problems, or a saved model.")
    ] = None,
    method: Method = None,
    **options: Any,
) -> "pd.DataFrame":
    """Weigh whether one person wrote each unknown text.

    The likelihood ratio is calibrated on the reference, which should be like the case in language and genre.
    """
    return wordweft.verify(known, unknown, reference=reference, method=method, **options)


@app.command()
@prints_table(saving, controls, *ANALYSIS)
def profile(
    train: Annotated[str, Argument(help="Texts by authors whose traits are known, or a saved model.")],
    test: Annotated[str, Argument(help="Texts by the authors in question.")],
    traits: Traits = None,
    method: Method = None,
    arff: Annotated[
        Path | None, Option(metavar="FILE", help="For decision-table: write its features for Weka.")
    ] = None,
    **options: Any,
) -> "pd.DataFrame":
    """Say what authors are like, in the traits that TRAIN labels."""
    return wordweft.profile(train, test, traits=traits, method=method, arff=arff, **options)


@app.command()
@prints_table(controls, delta_tables, *ANALYSIS)
def cluster(
    source: Annotated[str, Argument(help="A folder, a table or a corpus.")],
    on: Annotated[str, Option(metavar="KIND", help="style or topic.")] = "style",
    clusters: Clusters = None,
    method: Method = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="Cluster the texts of each value apart.")] = None,
    tree: Annotated[Path | None, Option(metavar="FILE", help="Write a dendrogram: .svg, .png, .pdf or .nwk.")] = None,
    consensus: Annotated[Path | None, Option(metavar="FILE", help="Write a bootstrap consensus tree.")] = None,
    **options: Any,
) -> "pd.DataFrame":
    """Group the texts that are written alike, or are about the same things."""
    return wordweft.cluster(
        source, on=on, clusters=clusters, method=method, by=by, tree=tree, consensus=consensus, **options
    )


@app.command()
@prints_table(*ANALYSIS)
def contrast(
    source: Annotated[str, Argument(help="One group of texts.")],
    other: Annotated[str, Argument(help="The other group.")],
    top: Annotated[int, Option(metavar="N", help="How many words for each group.")] = 20,
    segment: Annotated[int | None, Option(metavar="N", help="Words in a segment. Default: up to 2000.")] = None,
    **options: Any,
) -> "pd.DataFrame":
    """List the words that most set two groups apart (Zeta)."""
    return wordweft.contrast(source, other, top=top, segment=segment, **options)


def _conclude(answers: "pd.DataFrame") -> None:
    from ..verbs.demo import folder

    known, unknown = (shlex.quote(str(folder() / part)) for part in ("known", "unknown"))
    echo(
        f"\n{(answers['author'] == answers['truth']).sum()} of {len(answers)} right. Each president's last two "
        "addresses were held out.\n\nTry next (in a clone, the command is .venv/bin/wordweft):\n"
        f"  wordweft attribute {known} {unknown} --format csv\n"
        "  wordweft attribute KNOWN UNKNOWN    your own texts: KNOWN has a subfolder for each author\n"
        f"  wordweft browse {known}\n"
        "  wordweft db stop                    free the database's memory",
        err=True,
    )


@app.command()
@prints_table(server, afterwards=_conclude)
def demo(**options: Any) -> "pd.DataFrame":
    """Attribute State of the Union addresses, beside the truth."""
    return wordweft.demo(**options).drop(columns=["runner_up_probability"])
