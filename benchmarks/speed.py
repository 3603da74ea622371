"""How long wordweft takes, beside what a user would otherwise run. A ratio above 1 means that wordweft is faster."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd
import psutil

from . import peers, sentiment
from .harness import COMMAND, main, run, texts_in

HEADER = ("Work", "wordweft", "Beside", "Its time", "Ratio")
LABELLED = 100_000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def row(work: str, ours: float, peer: str, theirs: float) -> Sequence[object]:
    return [work, f"{ours:.2f} s", peer, f"{theirs:.2f} s", f"{theirs / ours:.2f}×"]


def start_up(corpora: Path, scratch: Path) -> Iterator[Sequence[object]]:
    usual = median(seconds(lambda: run("--help")) for _ in range(9))
    yield ["`wordweft --help`", f"{usual:.2f} s", "", "", ""]


def ingest(corpora: Path, scratch: Path) -> Iterator[Sequence[object]]:
    from wordweft.ingest.models import locate, model_for

    model = locate(model_for("en"))

    def read_with_spacy() -> None:
        import spacy

        for _ in spacy.load(model).pipe(texts_in(corpora / "c50").values(), n_process=os.cpu_count(), batch_size=50):
            pass

    ours = seconds(lambda: run("ingest", corpora / "c50"))
    yield row("c50, files to graph", ours, "spaCy's default pipeline on all cores", seconds(read_with_spacy))


def centralities(corpora: Path, scratch: Path) -> Iterator[Sequence[object]]:
    """All begin with the stored texts' words. The peers are handed those, and wordweft reads them."""
    source = corpora / "c50" / "C50train"
    walks = [walk for _, walk in stored_words(source)]
    command = ("measure", source, "--words", "--measures", "degree,closeness,betweenness,pagerank")
    ours = seconds(lambda: run(*command, "--output", scratch / "measures.csv"))
    for name, peer in (("networkx", peers.centralities_by_networkx), ("igraph", peers.centralities_by_igraph)):
        yield row("Four centralities for each of 2,500 c50 texts", ours, name, seconds(partial(peer, walks)))


def dice(corpora: Path, scratch: Path) -> Iterator[Sequence[object]]:
    """Through Python, since starting any command takes as long as the peer does."""
    import wordweft

    known, unknown = corpora / "c10" / "training", corpora / "c10" / "testing"
    labelled, walks = stored_words(known), [walk for _, walk in stored_words(unknown)]
    works = [partial(wordweft.similar, unknown, known, by="author"), partial(peers.dice_by_sets, labelled, walks)]
    ours, theirs = (median(seconds(work) for _ in range(5)) for work in works)
    yield row("Dice of 500 c10 texts against ten class graphs", ours, "Python sets", theirs)


def labelling(corpora: Path, scratch: Path) -> Iterator[Sequence[object]]:
    """All have learnt from SemEval 2013's tweets. wordweft's texts are stored beforehand, and the peer's in memory."""
    known = sentiment.tweets(corpora, "2013train", "2013dev")
    known.to_csv(scratch / "known.csv", index=False)
    pool = sentiment.tweets(corpora, "2016test", "2013test")["text"].tolist()
    texts = [f"{pool[at % len(pool)]} {at // len(pool)}" for at in range(LABELLED)]
    pd.DataFrame({"text": texts}).to_csv(scratch / "asked.csv", index=False)
    storing = seconds(lambda: run("ingest", scratch / "asked.csv"))
    yield [f"{LABELLED:,} tweets, files to graph", f"{storing:.2f} s", "", "", ""]
    theirs = seconds(partial(peers.ngram_pipeline().fit(known["text"], known["label"]).predict, texts))
    for encoder in ("none", "minilm"):
        run("classify", scratch / "known.csv", "--encoder", encoder, "--save", scratch / "model")
        command = ("classify", scratch / "model", scratch / "asked.csv", "--output", scratch / "labels.csv")
        ours, megabytes = seconds_and_megabytes(*command)
        work = f"Labelling them, encoder `{encoder}`: {LABELLED / ours:,.0f} a second, in {megabytes:,.0f} MB"
        yield row(work, ours, "scikit-learn, word and character n-grams", theirs)


def seconds_and_megabytes(*arguments: object) -> tuple[float, float]:
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([COMMAND, *map(str, arguments)], stderr=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 2**20


def stored_words(source: Path) -> list[tuple[str, list[str]]]:
    """The label and the lower-cased words of each text, which is stored on the way."""
    from wordweft.verbs.workspace import workspace

    with workspace({}) as space:
        (selection,) = space.select(source)
        walks = [[g.names[term].lower() for term in g.walk[g.is_word()[g.walk]]] for g in selection.graphs()]
        return list(zip(selection.column("label"), walks, strict=True))


CASES = {"start-up": start_up, "ingest": ingest, "centralities": centralities, "dice": dice, "labelling": labelling}

if __name__ == "__main__":
    main(__doc__, {HEADER: CASES})
