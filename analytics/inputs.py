"""What estimators take: strings, which are annotated and not kept, or graphs from the store."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..cypher.textgraph import TextGraph
from ..database.errors import WordweftError
from ..ingest import language as languages
from ..ingest.annotator import graphs_of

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
