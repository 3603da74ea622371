"""Who wrote it?"""

from typing import Any, Unpack

import pandas as pd

from ..analytics.attribution import GraphAttributor
from ..cypher.textgraph import TextGraph
from ..database.wording import counted
from .known import Known, fingerprint, known_texts
from .options import Analysis
from .workspace import Source, workspace

COLUMNS = ["document", "author", "probability", "runner_up", "runner_up_probability", "words", "pairs", "note"]
SHORT_WORDS = 100


def attribute(known: Source, unknown: Source, **options: Unpack[Analysis]) -> pd.DataFrame:
    """Say which author of the `known` texts wrote each `unknown` one.

    A row for each unknown document: `author` and `runner_up` with their probabilities, the `words` and
    `pairs` that weighed most for the one and against the other, and a `note` of any cause for doubt.
    """
    with workspace(options) as space:
        candidates, questioned = space.select(known, unknown, where=options.get("where"))
        texts = known_texts(candidates)
        questioned.announce()
        graphs = questioned.graphs()
    model = GraphAttributor(seed=options.get("seed", 0)).fit(texts.graphs, texts.authors, texts.works)
    answers = model.explain(graphs)
    languages = {graph.language for graph in texts.graphs}
    notes = [_note(*case, texts, languages) for case in zip(answers.itertuples(), graphs, strict=True)]
    listed = {column: answers[column].str.join(", ") for column in ("words", "pairs")}
    return answers.assign(document=questioned.names, note=notes, **listed)[COLUMNS]


def _note(answer: Any, graph: TextGraph, known: Known, languages: set[str]) -> str:
    copy = known.copies.get(fingerprint(graph))
    words = graph.is_word()[graph.walk].sum()
    notes = {
        f"the same text as the known {copy}": copy,
        f"in {graph.language}, which no known text is": graph.language not in languages,
        "unlike every candidate": answer.unlike_all,
        f"function words alone point to {answer.function_words_favour}": pd.notna(answer.function_words_favour),
        f"very short ({counted(words, 'word')})": words < SHORT_WORDS,
        f"untested: only one work by {answer.author} is known": not answer.tested,
    }
    return "; ".join(note for note, applies in notes.items() if applies)
