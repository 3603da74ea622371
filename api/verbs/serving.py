"""What the service does: adding and deleting single documents, and answering with a model that is already loaded."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ..analytics.inputs import as_graphs
from ..analytics.labelling.classifier import GraphClassifier
from ..analytics.labelling.quantifier import GraphQuantifier
from ..analytics.profiling import GraphProfiler
from ..analytics.verification.verifier import Verifier
from ..cypher import documents
from ..cypher.corpora import Corpus
from ..database.errors import WordweftError
from ..ingest import mirror
from ..ingest.formats.objects import cells_of
from ..ingest.records import Record, clean
from .attribute import answers_of
from .corpus import check_name
from .options import Reading
from .workspace import workspace

SOURCE = "the service"


def add_documents(
    corpus: str, given: Sequence[tuple[str, str, Mapping[str, Any]]], language: str | None, uri: str | None
) -> None:
    """Each has an id, a text and columns, and replaces an earlier one with that id. All are stored on return."""
    check_name(corpus)
    records = [
        Record(name := clean(own), name, 1, clean(text, f"The text {name!r}"), cells_of(columns, "The request"))
        for own, text, columns in given
    ]
    if not all(record.name and record.text for record in records):
        raise WordweftError("Each document needs an id and a text that are not blank.")
    if len({record.name for record in records}) < len(records):
        raise WordweftError("Two documents of the request have one id.")
    with workspace(Reading(language=language, uri=uri)) as space:
        mirror.add(
            space.connection, Corpus(corpus), mirror.Source(SOURCE, lambda _: iter(records), space.reading.language)
        )


def delete_document(corpus: str, name: str, uri: str | None) -> bool:
    """Whether there was one."""
    with workspace(Reading(uri=uri)) as space:
        if found := documents.read(space.connection, corpus, name=clean(name)):
            mirror.outdate(space.connection, corpus)
            documents.delete(space.connection, corpus, found)
    return bool(found)


def answer(model: Any, texts: Sequence[str], known: Sequence[str]) -> pd.DataFrame:
    """A verifier compares each text with the `known` ones."""
    if isinstance(model, Verifier) != bool(known):
        raise WordweftError("A model of `verify` needs the known texts, and no other takes them.")
    if not all(map(str.strip, [*texts, *known])):
        raise WordweftError("A text is blank.")
    graphs = as_graphs(texts, None, model.language_)
    if isinstance(model, Verifier):
        return model.explain([(list(known), graph) for graph in graphs])
    if isinstance(model, GraphQuantifier):
        return model.predict(graphs)
    if isinstance(model, GraphClassifier):
        return model.explain(graphs, words=True).drop(columns="margin")
    return model.explain(graphs) if isinstance(model, GraphProfiler) else answers_of(model, graphs)
