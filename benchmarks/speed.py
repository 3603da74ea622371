"""How long wordweft takes, beside what a user would otherwise run. A ratio above 1 means that wordweft is faster."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import wordweft
from wordweft.database import server
from wordweft.ingest.models import locate, model_for
from wordweft.verbs.workspace import workspace

from . import commands, peers, pipelines, plain, scale, sentiment
from .baselines import forget_counts
from .harness import Rows, empty_database, main, run, seconds, seconds_and_megabytes, texts_in, written

HEADER = ("Work", "wordweft", "Beside", "Its time", "Ratio")
REPEATS = 9


def row(work: str, ours: float, peer: str, theirs: float) -> Sequence[object]:
    return [work, f"{ours:.1f} s", peer, f"{theirs:.1f} s", f"{theirs / ours:.2f}×"]


def from_files(scratch: Path, *command: object) -> float:
    with empty_database(scratch):
        return seconds(run, *command)


def around(ours: Callable[[], float], *theirs: Callable[[], float]) -> Iterator[tuple[float, float]]:
    """Each peer's time, after the mean of ours before and after it, since the machine's speed drifts."""
    before = ours()
    for peer in theirs:
        between, after = peer(), ours()
        yield (before + after) / 2, between
        before = after


def ingest(corpora: Path, scratch: Path) -> Rows:
    source = corpora / "c50"

    def with_py2neo() -> float:
        with empty_database(scratch):
            return seconds(pipelines.store, source, server.start())

    times = around(
        partial(from_files, scratch, "ingest", source), partial(seconds, pipelines.read, source), with_py2neo
    )
    for peer, (ours, theirs) in zip(("storing nothing", "with `py2neo.bulk`"), times, strict=True):
        yield row("`c50`, files to graph", ours, f"spaCy's default pipeline, {peer}", theirs)


def attribution(corpora: Path, scratch: Path) -> Rows:
    known, unknown = corpora / "c50" / "C50train", corpora / "c50" / "C50test"

    def svm() -> None:
        forget_counts()
        plain.attribute(plain.Side.of(known), plain.Side.of(unknown))

    with empty_database(scratch):
        first = seconds(run, "attribute", known, unknown)
        ((stored, theirs),) = around(partial(seconds, run, "attribute", known, unknown), partial(seconds, svm))
    for work, ours in (("Attribution of stored `c50`", stored), ("Attribution of `c50` from files", first)):
        yield row(work, ours, "a character 3- to 5-gram SVM", theirs)


def centralities(corpora: Path, scratch: Path) -> Rows:
    source = corpora / "c50" / "C50train"
    walks = [walk for _, walk in stored_words(source)]
    command = ("measure", source, "--words", "--measures", "degree,closeness,betweenness,pagerank")
    graphs = {"networkx": peers.centralities_by_networkx, "igraph": peers.centralities_by_igraph}
    measured = partial(seconds, run, *command, "--output", scratch / "measures.csv")
    times = around(measured, *(partial(seconds, peer, walks) for peer in graphs.values()))
    for name, (ours, theirs) in zip(graphs, times, strict=True):
        yield row("Four centralities for each of 2,500 stored texts", ours, name, theirs)


def keywords(corpora: Path, scratch: Path) -> Rows:
    command = partial(from_files, scratch, "keywords", corpora / "c50", "--output", scratch / "keywords.csv")
    for ours, theirs in around(command, partial(seconds, pipelines.rank, corpora / "c50")):
        yield row("Keywords of `c50` from files", ours, "pytextrank", theirs)


def question(corpora: Path, scratch: Path) -> Rows:
    """Two texts each by two journalists are known, and a fifth is asked about. Each repeat has other texts."""
    load = [sys.executable, "-c", f"import spacy; spacy.load({locate(model_for('en'))!r})"]
    texts, times = list(texts_in(corpora / "c50" / "C50test").items()), []
    for repeat in range(REPEATS):
        own = [(name, f"{text} {scratch.name}") for name, text in texts[100 * repeat + 48 : 100 * repeat + 53]]
        sides = written(scratch / f"known{repeat}", dict(own[:4])), written(scratch / f"asked{repeat}", dict(own[4:]))
        times.append([*(seconds(run, "attribute", *sides) for _ in range(2)), seconds(subprocess.check_call, load)])
    new, stored, theirs = map(median, zip(*times, strict=True))
    for work, ours in (("A question about five new texts", new), ("The same, once they are stored", stored)):
        yield row(work, ours, "starting Python and loading spaCy's model", theirs)


def dice(corpora: Path, scratch: Path) -> Rows:
    """Through Python, since starting any command takes as long as the peer does."""
    known, unknown = corpora / "c10" / "training", corpora / "c10" / "testing"
    labelled, walks = stored_words(known), [walk for _, walk in stored_words(unknown)]
    works = [lambda: wordweft.similar(unknown, known, by="author"), lambda: peers.dice_by_sets(labelled, walks)]
    ours, theirs = (median(seconds(work) for _ in range(REPEATS)) for work in works)
    yield row("Dice of 500 stored texts against ten class graphs", ours, "Python sets", theirs)


def labelling(corpora: Path, scratch: Path) -> Rows:
    """All have learnt from SemEval 2013's tweets. wordweft's texts are stored beforehand, and the peer's in memory."""
    known, asked = sentiment.tweets(corpora, "2013train", "2013dev"), sentiment.many_tweets(corpora)
    files = [sentiment.saved(own, scratch / f"{len(own)}.csv") for own in (known, asked, asked[: len(asked) // 10])]
    for file in files:
        run("ingest", file)
    theirs = seconds(peers.ngram_pipeline().fit(known["text"], known["label"]).predict, asked["text"])
    for encoder in ("none", "minilm"):
        run("classify", files[0], "--encoder", encoder, "--save", scratch / "model")
        (ours, most), (_, less) = (
            seconds_and_megabytes("classify", scratch / "model", file, "--format", "csv") for file in files[1:]
        )
        work = f"Labelling {len(asked):,} stored tweets, encoder `{encoder}`: {len(asked) / ours:,.0f} a second"
        yield row(f"{work}, in {most:,.0f} MB (a tenth: {less:,.0f} MB)", ours, "scikit-learn, n-grams", theirs)


def stored_words(source: Path) -> list[tuple[str, list[str]]]:
    """The label and the lower-cased words of each text, which is stored on the way."""
    with workspace({}) as space:
        (selection,) = space.select(source)
        walks = [[g.names[term].lower() for term in g.walk[g.is_word()[g.walk]]] for g in selection.graphs()]
        return list(zip(selection.column("label"), walks, strict=True))


CASES = {own.__name__: own for own in (question, attribution, keywords, labelling, ingest, centralities, dice)}

if __name__ == "__main__":
    main(__doc__, {HEADER: CASES, **commands.TABLES, **scale.TABLES})
