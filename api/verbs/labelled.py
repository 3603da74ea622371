"""What the verbs about classes share: labelled texts, and sources read a part at a time."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
from tqdm import tqdm

from ..analytics.labelling.classifier import GraphClassifier
from ..analytics.labelling.members import described
from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from .selection import Selection

log = logging.getLogger(__name__)

LABEL_COLUMNS = ("label", "author")
TEXTS_A_PART = 5000


def labelled(selection: Selection) -> tuple[Selection, list[str]]:
    selection, labels = selection.labelled(*LABEL_COLUMNS)
    selection.announce(labels)
    if 2 * len(set(labels)) > len(labels) > 10:
        raise WordweftError(
            f"{selection.title} has {len(set(labels)):,} labels for {len(labels):,} texts, which cannot be classes.\n"
            "Name the column that has them with --label-column."
        )
    return selection, labels


def known_and_asked(selections: list[Selection]) -> list[Selection]:
    """Two sources as they are, or one table's rows with and without a label."""
    if len(selections) > 1:
        return selections
    labels = selections[0].labels(*LABEL_COLUMNS)
    return [selections[0].keep(labels) if any(labels) else selections[0], selections[0].keep(not own for own in labels)]


def classifier(method: Any, metric: str | None, options: Mapping[str, Any]) -> GraphClassifier:
    model = method if isinstance(method, GraphClassifier) else GraphClassifier([method], seed=options.get("seed", 0))
    model.metric = (metric or model.metric).lower()
    return model


def check_model(model: GraphClassifier, asked: Selection) -> None:
    log.info("The model stacks %s.", described(model.members_))
    if asked.documents and asked.language != model.language_:
        raise WordweftError(
            f"The labels were learnt in {model.language_}, but {asked.title} is in {asked.language}.\n"
            f"Label some of its texts or, if that is not its language, give --language {model.language_}."
        )


def in_parts(selection: Selection) -> Iterator[tuple[slice, list[TextGraph]]]:
    """The graphs of a few thousand documents at a time, so that memory stays flat."""
    with tqdm(total=len(selection.documents), unit=" texts", leave=False, disable=None, delay=2) as progress:
        for start in range(0, len(selection.documents), TEXTS_A_PART):
            part = slice(start, start + TEXTS_A_PART)
            yield part, (graphs := replace(selection, documents=selection.documents[part]).graphs())
            progress.update(len(graphs))


def with_columns(answers: pd.DataFrame, selection: Selection, texts: list[str]) -> pd.DataFrame:
    """The answers, then the documents' own columns. One that an answer's column would hide is called `given_...`."""
    own = pd.DataFrame([document.columns for document in selection.documents]).assign(text=texts)
    return pd.concat([answers, own.rename(columns=lambda name: f"given_{name}" if name in answers else name)], axis=1)
