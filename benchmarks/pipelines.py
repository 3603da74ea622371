"""What users build on spaCy's default pipeline, each on all cores."""

import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import Any

from wordweft.database.server import USERNAME, Running
from wordweft.ingest.models import locate, model_for

from .harness import texts_in

BATCH = 50
KEYS = {"Text": ("Text", "key"), "Term": ("Term", "key")}


def read(source: Path) -> None:
    for _ in _docs(source):
        pass


def store(source: Path, server: Running) -> None:
    """The same nodes, edges and properties as wordweft's, but for its lists and the phrases other than nouns'."""
    from py2neo import Graph
    from py2neo.bulk import create_nodes, create_relationships

    graph = Graph(server.uri, auth=(USERNAME, server.password))
    for label in KEYS:
        graph.run(f"CREATE CONSTRAINT FOR (node:{label}) REQUIRE node.key IS UNIQUE")
    rows: dict[str, list[Any]] = {kind: [] for kind in (*KEYS, "CONTAINS", "NEXT", "CHUNK", "SENTENCE")}

    def flush() -> None:
        for kind, listed in rows.items():
            if kind in KEYS:
                create_nodes(graph.auto(), listed, labels={kind})
            else:
                create_relationships(
                    graph.auto(), listed, kind, KEYS["Text" if kind == "CONTAINS" else "Term"], KEYS["Term"]
                )
            listed.clear()

    for number, doc in enumerate(_docs(source), 1):
        for kind, row in _graph(number, doc):
            rows[kind].append(row)
        if number % BATCH == 0:
            flush()
    flush()


def rank(source: Path) -> None:
    """pytextrank's results cannot pass between spaCy's processes, so each process has a pipeline of its own."""
    texts, cores = list(texts_in(source).values()), os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as pool:
        list(pool.map(_ranked, [texts[core::cores] for core in range(cores)]))


def _pipeline() -> Any:
    import spacy

    return spacy.load(locate(model_for("en")))


def _docs(source: Path) -> Iterator[Any]:
    return _pipeline().pipe(texts_in(source).values(), n_process=os.cpu_count(), batch_size=BATCH)


def _ranked(texts: list[str]) -> list[list[str]]:
    import pytextrank  # noqa: F401 (it registers the component)

    nlp = _pipeline()
    nlp.add_pipe("textrank")
    return [[phrase.text for phrase in doc._.phrases[:10]] for doc in nlp.pipe(texts, batch_size=BATCH)]


def _graph(number: int, doc: Any) -> Iterator[tuple[str, Any]]:
    tokens = [token for token in doc if not token.is_space]
    terms = Counter((token.text, token.pos_, token.tag_) for token in tokens)
    keys = {term: number * 10**6 + index for index, term in enumerate(terms)}
    key = {token.i: keys[token.text, token.pos_, token.tag_] for token in tokens}
    chunks = list(doc.noun_chunks)
    iob = {token.i: "I-NP" if token.i > chunk.start else "B-NP" for chunk in chunks for token in chunk}
    yield "Text", {"key": number, "text": doc.text}
    for term, count in terms.items():
        yield "Term", {"key": keys[term], "count": count, **dict(zip(("name", "pos", "tag"), term, strict=True))}
        yield "CONTAINS", (number, {}, keys[term])
    steps = Counter((key[a.i], key[b.i], b.pos_, iob.get(b.i, "O")) for a, b in pairwise(tokens))
    for (source, target, pos, tag), count in steps.items():
        yield "NEXT", (source, {"count": count, "pos": pos, "iob": tag}, target)
    for kind, spans, labels in (("CHUNK", chunks, {"tag": "NP"}), ("SENTENCE", doc.sents, {})):
        runs = ([key[token.i] for token in span if token.i in key] for span in spans)
        for (source, target), count in Counter((run[0], run[-1]) for run in runs if len(run) > 1).items():
            yield kind, (source, {"count": count, **labels}, target)
