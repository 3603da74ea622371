"""Every analysis with its defaults, on stored texts of four shapes, beside the plain way to do its job."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import wordweft
from wordweft.verbs.options import flags

from . import peers, plain, sentiment
from .baselines import character_svm
from .harness import Rows, run, seconds, texts_in, written


@dataclass(frozen=True)
class Side:
    path: Path
    texts: list[str]
    labels: list[str]


@dataclass(frozen=True)
class Job:
    """`peer` takes the labelled texts, their labels and the other texts, or else all the texts that the job reads."""

    sources: tuple[str, ...]
    peer: Callable[..., object]
    beside: str
    options: dict[str, Any]


BOTH, ASKED = ("known", "asked"), ("asked",)
JOBS = {
    "attribute": Job(BOTH, character_svm, "character SVM", {}),
    "classify": Job(BOTH, plain.classify, "n-gram regression", {}),
    "quantify": Job(BOTH, plain.quantify, "the same, counted", {}),
    "similar": Job(BOTH, plain.similar, "tf-idf cosine", {"top": 3}),
    "contrast": Job(BOTH, plain.contrast, "scikit-learn counts", {}),
    "sentiment": Job(ASKED, plain.sentiment, "VADER", {}),
    "cluster": Job(ASKED, plain.cluster, "tf-idf and k-means", {}),
    "keywords": Job(ASKED, plain.keywords, "tf-idf n-grams", {}),
    "summarize": Job(ASKED, plain.summarize, "sumy's Luhn", {}),
    "topics": Job(ASKED, plain.topics, "NMF", {}),
    "measure": Job(ASKED, peers.shape_by_networkx, "networkx", {"measures": "density,clustering"}),
}


def timed(name: str, sides: dict[str, Side], commands: Sequence[str]) -> Rows:
    """Python has imported what it needs, as in a notebook. The peers are handed the texts."""
    logging.getLogger("wordweft").setLevel(logging.ERROR)
    yield [name, "`ingest`", f"{seconds(run, 'ingest', *(side.path for side in sides.values())):.1f} s", "", "", "", ""]
    known, asked = sides.values()
    for command in commands:
        job, verb = JOBS[command], getattr(wordweft, command)
        sources = [sides[source].path for source in job.sources]
        typed = [word for option in job.options.items() for word in flags(*option)]
        ours = (
            seconds(run, command, *sources, *typed, "--format", "csv"),
            seconds(partial(verb, **job.options), *sources),
        )
        theirs = seconds(job.peer, *([known.texts, known.labels] if job.sources == BOTH else []), asked.texts)
        yield [
            name,
            f"`{command}`",
            *(f"{own:.1f} s" for own in ours),
            job.beside,
            f"{theirs:.2f} s",
            f"{theirs / ours[1]:.2g}×",
        ]


def _folder(path: Path) -> Side:
    texts = texts_in(path)
    return Side(path, list(texts.values()), [Path(name).parts[0] for name in texts])


def _table(frame: pd.DataFrame, path: Path) -> Side:
    return Side(sentiment.saved(frame, path), list(frame["text"]), list(frame["label"]))


def _parted(texts: dict[str, str], asked: Sequence[str], scratch: Path) -> dict[str, Side]:
    parts = {name: text for name, text in texts.items() if name not in asked}, {name: texts[name] for name in asked}
    return {side: _folder(written(scratch / side, own)) for side, own in zip(BOTH, parts, strict=True)}


def five(corpora: Path, scratch: Path) -> Rows:
    texts = dict(list(texts_in(corpora / "c10" / "training").items())[46:55])
    return timed("five texts", _parted(texts, [*texts][2:7], scratch), list(JOBS))


def news(corpora: Path, scratch: Path) -> Rows:
    sides = {"known": _folder(corpora / "c50" / "C50train"), "asked": _folder(corpora / "c50" / "C50test")}
    return timed("`c50`", sides, [name for name in JOBS if name not in ("attribute", "quantify", "sentiment")])


def novels(corpora: Path, scratch: Path) -> Rows:
    fiction = texts_in(corpora / "british-fiction")
    texts = {name.replace("_", "/"): text for name, text in fiction.items() if name.startswith(("Austen", "ABronte"))}
    commands = [name for name in JOBS if name not in ("classify", "quantify", "sentiment", "cluster")]
    return timed("novels", _parted(texts, [min(texts), max(texts)], scratch), commands)


def tweets(corpora: Path, scratch: Path) -> Rows:
    known, asked = sentiment.tweets(corpora, "2013train", "2013dev"), sentiment.many_tweets(corpora)
    sides = {"known": _table(known, scratch / "known.csv"), "asked": _table(asked, scratch / "asked.csv")}
    return timed("tweets", sides, ["sentiment", "contrast", "cluster", "keywords", "topics", "measure"])


HEADER = ("Texts", "Command", "CLI", "Python", "Beside", "Its time", "Ratio in Python")
TABLES = {HEADER: {own.__name__: own for own in (five, news, novels, tweets)}}
