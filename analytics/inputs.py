"""What estimators take: strings, which are annotated and not kept, or graphs from the store."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..ingest import language as languages
from ..ingest.annotator import graphs_of
from .arrays import Indexes

Texts = Iterable[str | TextGraph]


def as_graphs(texts: Texts, language: str | None, default: str = languages.DEFAULT) -> list[TextGraph]:
    listed = [] if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1 else list(texts)
    if not listed or not all(isinstance(text, str | TextGraph) for text in listed):
        raise WordweftError("Expected a list of texts, each of them a string.")
    strings = [text for text in listed if isinstance(text, str)]
    annotated = iter(graphs_of(strings, language, default) if strings else [])
    return [next(annotated) if isinstance(text, str) else text for text in listed]


def takes_strings(tags: Any) -> Any:
    """An estimator's scikit-learn tags, changed to say so."""
    tags.input_tags.string, tags.input_tags.two_d_array = True, False
    return tags


def usual_language(graphs: Iterable[TextGraph]) -> str:
    return Counter(graph.language for graph in graphs).most_common(1)[0][0]


def classes_of(graphs: Sequence[TextGraph], y: Iterable[Any], kind: str = "author") -> tuple[NDArray[Any], Indexes]:
    """The distinct labels, and each text's place among them."""
    labels = np.asarray(list(y))
    if labels.shape != (len(graphs),) or pd.isna(labels).any():
        raise WordweftError(f"Each of the {len(graphs)} known texts needs one {kind}.")
    classes, own = np.unique(labels, return_inverse=True)
    if len(classes) < 2:
        raise WordweftError(f"This needs two candidates or more, and all known texts have the {kind} {labels[0]}.")
    if empty := [number for number, graph in enumerate(graphs, 1) if not len(graph.walk)]:
        raise WordweftError(f"Known text number {empty[0]} is empty.")
    return classes, own


def numbered_works(authors: Indexes, works: Iterable[Any] | None) -> Indexes:
    """A number for each work. A text whose work is missing is a work of its own."""
    if works is None:
        return np.arange(len(authors))
    named, _ = pd.factorize(pd.Series(list(works), dtype=object))
    own = np.where(named < 0, np.arange(len(named)) + len(named), named)
    return np.unique(own * (authors.max() + 1) + authors, return_inverse=True)[1]
