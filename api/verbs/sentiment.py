"""Which polarity has each text, with no labels to learn from?"""

import logging
from functools import cache
from typing import Unpack

import pandas as pd

from ..analytics.labelling.members import Polarity
from ..analytics.labelling.sentiment import by_lexicon, by_model
from ..database.errors import WordweftError
from ..ingest import lexicons
from ..report.pages import classes as pages
from .findings import Finding, analysis
from .labelled import in_parts, with_columns
from .options import Analysis
from .wordlists import LexiconSource, lexicon_from
from .workspace import Source, Workspace

log = logging.getLogger(__name__)


@analysis(Analysis)
def sentiment(
    space: Workspace,
    source: Source,
    *,
    lexicon: LexiconSource | None = None,
    model: str | None = None,
    keep_columns: bool = False,
    **options: Unpack[Analysis],
) -> Finding:
    """Call each text positive, negative or neutral, by a lexicon or by a pretrained `model`.

    A row for each document: the `label`, a `score` from -1 to 1, the lexicon's `words`, and what it is `based_on`.
    """
    if lexicon and model:
        raise WordweftError("A pretrained --model takes no --lexicon.")
    own = lexicon_from(lexicon, options.get("encoding")) if lexicon else None
    frames, texts, polarities = [], [], cache(lambda language: Polarity(own).learn(language))
    (selection,) = space.select(source, where=options.get("where"))
    selection.announce()
    if not (model or own or lexicons.has_words(selection.language)):
        raise WordweftError(f"There is no lexicon for {selection.language}. Give a --lexicon or a --model.")
    for part, graphs in in_parts(selection):
        texts += [graph.text for graph in graphs if keep_columns]
        for language, rows in pd.Series(graphs).groupby([graph.language for graph in graphs]):
            if model:
                found, basis = by_model(list(rows), model), "a pretrained model"
            else:
                found = by_lexicon(list(rows), polarities(language))
                basis = "a lexicon" if own or lexicons.has_words(str(language)) else "emoji alone"
            frames.append(found.assign(based_on=f"{basis}, not fitted to your data").set_axis(rows.index + part.start))
    log.warning("These labels were not fitted to your data. Label a few hundred texts, and `classify` does better.")
    answers = pd.concat(frames).sort_index()
    answers.insert(0, "document", selection.names)

    def page() -> pages.Page:
        rows = pages.examples(answers.assign(strength=answers["score"].abs()), "strength")
        return pages.sentiment(answers, answers.loc[rows], selection.at(rows).graphs())

    table = with_columns(answers, selection, texts) if keep_columns else answers
    return Finding(table, page, selection, "label", stored=answers)
