"""Every command on stored texts of several shapes, beside the plain way to do its job."""

import logging
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import wordweft
from wordweft.verbs.options import flags

from . import plain, sentiment
from .baselines import forget_counts
from .harness import Rows, empty_database, run, seconds, texts_in, written
from .plain import Side


@dataclass(frozen=True)
class Job:
    """`sources` names the sides that the verb and its `peer` take. A side called `reference` is an option."""

    verb: Callable[..., object]
    sources: tuple[str, ...]
    peer: Callable[..., object] | None = None
    beside: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)


BOTH, ASKED, CASE = ("known", "asked"), ("asked",), ("suspect", "questioned", "reference")
NO_ENCODER = {"encoder": "none"}
JOBS = {
    "attribute": Job(wordweft.attribute, BOTH, plain.attribute, "character SVM"),
    "evaluate attribute": Job(
        partial(wordweft.evaluate, "attribute"), ("known",), plain.evaluate, "character SVM", {"folds": 2}
    ),
    "verify": Job(wordweft.verify, CASE, plain.verify, "tf-idf impostors"),
    "profile": Job(wordweft.profile, BOTH, plain.classify, "n-gram regression", {"traits": "gender"}),
    "classify": Job(wordweft.classify, BOTH, plain.classify, "n-gram regression", NO_ENCODER),
    "quantify": Job(wordweft.quantify, BOTH, plain.quantify, "n-gram regression", NO_ENCODER),
    "sentiment": Job(wordweft.sentiment, ASKED, plain.sentiment, "VADER"),
    "similar": Job(wordweft.similar, BOTH[::-1], plain.similar, "tf-idf cosine", {"by": "label", "top": 1}),
    "contrast": Job(wordweft.contrast, BOTH, plain.contrast, "scikit-learn counts"),
    "cluster": Job(wordweft.cluster, ASKED, plain.cluster, "tf-idf and k-means"),
    "keywords": Job(wordweft.keywords, ASKED, plain.keywords, "tf-idf n-grams"),
    "summarize": Job(wordweft.summarize, ASKED, plain.summarize, "sumy's Luhn"),
    "topics": Job(wordweft.topics, ASKED, plain.topics, "NMF"),
    "measure": Job(wordweft.measure, ASKED, plain.measure, "networkx", {"measures": "density,clustering"}),
    "graph communities": Job(wordweft.find_communities, ASKED, plain.communities, "networkx's Louvain"),
    "graph export": Job(wordweft.export_graph, ASKED, plain.export, "networkx", {"format": "graphml"}),
    "graph links": Job(wordweft.predict_links, ASKED, plain.links, "networkx"),
    "graph patterns": Job(wordweft.find_patterns, ASKED),
    # Under the name that the command has used, it would first delete that graph.
    "graph build": Job(lambda source: wordweft.build_graph(source, uuid.uuid4().hex), ASKED),
}
EVERYWHERE = ["similar", "contrast", "keywords", "summarize", "topics", "measure"]


def timed(shape: str, sides: Mapping[str, Side], commands: Sequence[str]) -> Rows:
    """Python has imported what it needs, as in a notebook. The peers are handed the texts."""
    logging.getLogger("wordweft").setLevel(logging.ERROR)
    yield _alone(shape, "ingest", *(side.path for side in sides.values()))
    for command in commands:
        job = JOBS[command]
        paths = {source: sides[source].path for source in job.sources}
        options = {**job.options, **({"reference": paths.pop("reference")} if "reference" in paths else {})}
        typed = [word for name, value in {"format": "csv", **options}.items() for word in flags(name, value)]
        cli = seconds(run, *command.split(), *paths.values(), *typed)
        python = seconds(partial(job.verb, **options), *paths.values())
        forget_counts()
        theirs = job.peer and seconds(job.peer, *(sides[source] for source in job.sources))
        compared = [job.beside, f"{theirs:.2f} s", f"{theirs / python:.2g}×"] if theirs else ["", "", ""]
        yield [shape, f"`{command}`", f"{cli:.1f} s", f"{python:.2f} s", *compared]


def five(corpora: Path, scratch: Path) -> Rows:
    """Five texts are asked about, and four by two journalists are known."""
    texts = dict(list(texts_in(corpora / "c10" / "training").items())[46:55])
    sides = _parted(texts, [*texts][2:7], scratch)
    others = dict(list(texts_in(corpora / "c10" / "testing").items())[100::10])
    case = {
        "suspect": Side.of(min(sides["known"].path.iterdir())),
        "questioned": sides["asked"],
        "reference": Side.of(written(scratch / "others", others)),
    }
    return timed("five texts", sides | case, [name for name in JOBS if name != "profile"])


def news(corpora: Path, scratch: Path) -> Rows:
    known, asked = corpora / "c50" / "C50train", corpora / "c50" / "C50test"
    paths = {"known": known, "asked": asked, "suspect": min(known.iterdir()), "questioned": min(asked.iterdir())}
    sides = {name: Side.of(path) for name, path in paths.items()}
    commands = ["evaluate attribute", "verify", "classify", "cluster", *EVERYWHERE, "graph build"]
    return timed("`c50`", sides | {"reference": sides["known"]}, commands)


def novels(corpora: Path, scratch: Path) -> Rows:
    """Three novels by two authors are known, and two are asked about."""
    fiction = texts_in(corpora / "british-fiction")
    texts = {name.replace("_", "/"): text for name, text in fiction.items() if name.startswith(("Austen", "ABronte"))}
    commands = ["attribute", *EVERYWHERE, "graph communities", "graph export", "graph patterns", "graph build"]
    return timed("novels", _parted(texts, [min(texts), max(texts)], scratch), commands)


def tweets(corpora: Path, scratch: Path) -> Rows:
    known, asked = sentiment.tweets(corpora, "2013train", "2013dev"), sentiment.many_tweets(corpora)
    sides = {"known": _table(known, scratch / "known.csv"), "asked": _table(asked, scratch / "asked.csv")}
    commands = ["quantify", "sentiment", "cluster", "contrast", "keywords", "topics", "measure"]
    return timed("100,000 tweets", sides, commands)


def authors(corpora: Path, scratch: Path) -> Rows:
    def side(folder: Path) -> Side:
        truths = [line.split(":::") for line in (folder / "truth.txt").read_text().splitlines()]
        texts = [re.sub(r"<[^<>!]+>", "", (folder / f"{name}.xml").read_text("utf-8")) for name, *_ in truths]
        return Side(folder, texts, [gender for _, gender, *_ in truths])

    english = corpora / "pan15-profiling" / "english"
    return timed("PAN 2015", {"known": side(english / "train"), "asked": side(english / "test")}, ["profile"])


def upkeep(corpora: Path, scratch: Path) -> Rows:
    source, backup = corpora / "c10" / "training", scratch / "backup"
    with empty_database(scratch):
        run("ingest", source)
        yield _alone("500 articles", "corpus export", source, "--output", scratch / "corpus.jsonl")
        for command, *arguments in (["db backup", backup], ["corpus drop", source], ["db restore", backup]):
            yield _alone("500 articles", command, *arguments)
        yield _alone("500 articles", "db compact")


def _alone(shape: str, command: str, *arguments: object) -> Sequence[str]:
    return [shape, f"`{command}`", f"{seconds(run, *command.split(), *arguments):.1f} s", "", "", "", ""]


def _table(frame: pd.DataFrame, path: Path) -> Side:
    return Side(sentiment.saved(frame, path), list(frame["text"]), list(frame["label"]))


def _parted(texts: dict[str, str], asked: Sequence[str], scratch: Path) -> dict[str, Side]:
    parts = {name: text for name, text in texts.items() if name not in asked}, {name: texts[name] for name in asked}
    return {side: Side.of(written(scratch / side, own)) for side, own in zip(BOTH, parts, strict=True)}


HEADER = ("Texts", "Command", "CLI", "Python", "Beside", "Its time", "Ratio in Python")
TABLES = {HEADER: {own.__name__: own for own in (five, news, novels, tweets, authors, upkeep)}}
