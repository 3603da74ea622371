"""Documents flow through the taggers into the store, with a bounded number of batches under way."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from typing import NamedTuple

from tqdm import tqdm

from ..cypher import documents, texts
from ..cypher.batches import batches
from ..cypher.documents import Document
from ..cypher.textgraph import TextGraph
from ..database import server
from ..database.connection import Connection
from ..database.threads import one_blas_thread, threads
from . import workers
from .annotator import annotate
from .models import locate, model_for

# The state of a larger transaction no longer fits in the processor's cache.
CHARACTERS_A_BATCH = 24_000
# What a document costs to write besides its text, in characters.
DOCUMENT_CHARACTERS = 60
# Neo4j takes about as long to write a text as a worker does to tag it.
LEAST_WRITERS = 2
BATCHES_A_WORKER = 8
BATCHES_A_LOOKUP = 8
# Of disk, with the transaction logs and the batches under way.
BYTES_A_CHARACTER = 300


class Pending(NamedTuple):
    document: Document
    text: str


class Tagging(NamedTuple):
    hashes: list[str]
    graphs: Future[list[TextGraph]]


def store(
    connection: Connection, corpus: str, pending: Iterable[Pending], characters: int, scheduler: str | None
) -> bool:
    """Write documents and those of their texts that are new. False if another command took a text meanwhile."""
    under_way: deque[tuple[Future[bool], int]] = deque()
    # Texts that are being tagged, so that a repeat in the next batch waits for them instead.
    claimed: dict[str, Tagging] = {}
    complete = True
    bar = tqdm(total=characters, unit="char", unit_scale=True, desc="Storing", disable=None, leave=False, delay=1)

    def write(batch: list[Document], taggings: list[Tagging]) -> bool:
        wanted = {document.hash for document in batch}
        graphs = {
            key: graph
            for t in taggings
            for key, graph in zip(t.hashes, t.graphs.result(), strict=True)
            if key in wanted
        }
        linked = documents.write(connection, corpus, batch, graphs)
        for key in graphs:
            claimed.pop(key, None)
        return linked == len(batch)

    def finish(keep: int) -> None:
        nonlocal complete
        while len(under_way) > keep:
            written, size = under_way.popleft()
            complete &= written.result()
            bar.update(size)

    with (
        bar,
        one_blas_thread(),
        ExitStack() as last,
        workers.taggers(characters, scheduler) as (taggers, count),
    ):
        # Writers wait for the taggers, so those are ended first.
        writers = last.enter_context(threads(min(max(count, LEAST_WRITERS), workers.MOST_WORKERS)))
        for batch, stored in _looked_up(connection, pending):
            size = sum(len(item.text) for item in batch)
            server.check_room(connection.folder, BYTES_A_CHARACTER * size)
            taggings = _tag([item for item in batch if item.document.hash not in stored], taggers, claimed)
            under_way.append((writers.submit(write, [item.document for item in batch], taggings), size))
            finish(keep=BATCHES_A_WORKER * count)
        finish(keep=0)
    return complete


def _looked_up(connection: Connection, pending: Iterable[Pending]) -> Iterator[tuple[list[Pending], set[str]]]:
    """Batches, each with hashes among which are those of its texts that are stored."""

    def size(item: Pending) -> int:
        return len(item.text) + DOCUMENT_CHARACTERS

    for several in batches(pending, size, BATCHES_A_LOOKUP * CHARACTERS_A_BATCH):
        stored = texts.present(connection, (item.document.hash for item in several))
        for batch in batches(several, size, CHARACTERS_A_BATCH):
            yield batch, stored


def _tag(batch: list[Pending], taggers: Executor, claimed: dict[str, Tagging]) -> list[Tagging]:
    """Send the texts that are not being tagged yet to the taggers, a task for each language."""
    items = {item.document.hash: item for item in batch}
    earlier = {key: tagging for key in items if (tagging := claimed.get(key))}
    taggings = list({id(tagging): tagging for tagging in earlier.values()}.values())
    by_language: dict[str, list[str]] = {}
    for key, item in items.items():
        if key not in earlier:
            by_language.setdefault(item.document.language, []).append(key)
    for language, hashes in by_language.items():
        locate(model := model_for(language))
        tagging = Tagging(hashes, taggers.submit(annotate, [items[key].text for key in hashes], model))
        claimed.update(dict.fromkeys(hashes, tagging))
        taggings.append(tagging)
    return taggings
