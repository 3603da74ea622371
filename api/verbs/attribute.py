"""Who wrote it?"""

from typing import Any, Unpack

import pandas as pd

from ..analytics.attribution import GraphAttributor
from ..analytics.methods.classifier import TextClassifier
from ..analytics.rolling import Window, windows
from ..cypher.textgraph import TextGraph
from ..database.wording import counted
from ..report.pages import authorship as pages
from . import methods
from .findings import Finding, analysis
from .known import Known, known_texts
from .options import File, Learning, at_least_one, check_files
from .workspace import Source, Workspace

COLUMNS = ["author", "probability", "runner_up", "runner_up_probability", "words", "pairs", "note"]
SHORT_WORDS = 100
NOTHING_KNOWN = Known([], [], [], [], {})


@analysis(Learning)
def attribute(
    space: Workspace,
    known: Source,
    unknown: Source,
    *,
    method: str | None = None,
    rolling: bool = False,
    window: int = 1000,
    save: File | None = None,
    frequencies: File | None = None,
    distances: File | None = None,
    **options: Unpack[Learning],
) -> Finding:
    """Say which author of the `known` texts, or of a saved model, wrote each `unknown` one.

    A row for each unknown document: `author` and `runner_up` with their probabilities, the `words` and
    `pairs` that weighed most for the one and against the other, and a `note` of any cause for doubt.
    With `open_set` the author can be missing, for none of them. `rolling` gives a row for each `window` of words.
    """
    at_least_one(window=window)
    check_files(save, frequencies, distances)
    loaded = methods.saved(known, "attribute", (GraphAttributor, TextClassifier), method, options)
    model = loaded or methods.estimator(methods.ATTRIBUTION, method, options)
    methods.check_delta(model, frequencies, distances)
    if loaded:
        texts = NOTHING_KNOWN
        (questioned,) = space.select(unknown, where=options.get("where"), language=model.language_)
    else:
        candidates, questioned = space.select(known, unknown, where=options.get("where"))
        texts = known_texts(candidates)
    questioned.announce()
    graphs = questioned.graphs()
    if not loaded:
        model.fit(texts.graphs, texts.authors, texts.works)
    methods.keep(model, save)
    methods.write_delta_tables(
        model, [*texts.names, *questioned.names], [*texts.graphs, *graphs], frequencies, distances
    )
    parts = [windows(graph, window) if rolling else [Window(0, 0, graph)] for graph in graphs]
    places = pd.DataFrame([(name, *part) for name, own in zip(questioned.names, parts, strict=True) for part in own])
    places.columns = pd.Index(["document", *Window._fields])
    answers = answers_of(model, [part.graph for own in parts for part in own], texts)
    table = pd.concat([places[["document", "start", "end"] if rolling else ["document"]], answers], axis=1)

    def page() -> pages.Page:
        chances = pd.DataFrame(model.predict_proba(list(places["graph"])), columns=model.classes_)
        return pages.attribution(table, chances, list(places["graph"]))

    return Finding(table, page, questioned, "author")


def answers_of(model: Any, graphs: list[TextGraph], known: Known = NOTHING_KNOWN) -> pd.DataFrame:
    answers = model.explain(graphs)
    languages = {model.language_, *(graph.language for graph in known.graphs)}
    notes = [_note(*case, known, languages) for case in zip(answers.to_dict("records"), graphs, strict=True)]
    listed = {column: answers[column].str.join(", ") for column in ("words", "pairs") if column in answers}
    table: pd.DataFrame = answers.assign(note=notes, **listed).filter(COLUMNS)
    return table


def _note(answer: dict[str, Any], graph: TextGraph, known: Known, languages: set[str]) -> str:
    copy, words = known.copies.get(graph.fingerprint()), len(graph.word_positions())
    named, dissent = pd.notna(answer["author"]), answer.get("function_words_favour")
    notes = {
        "none of the candidates": not named,
        f"the same text as the known {copy}": copy,
        f"in {graph.language}, which no known text is": graph.language not in languages,
        "unlike every candidate": answer.get("unlike_all"),
        f"function words alone point to {dissent}": named and pd.notna(dissent),
        f"very short ({counted(words, 'word')})": words < SHORT_WORDS,
        f"untested: only one work by {answer['author']} is known": named and not answer["tested"],
    }
    return "; ".join(note for note, applies in notes.items() if applies)
