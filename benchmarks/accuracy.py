"""How often wordweft's commands are right on public corpora, beside the baselines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from . import authorship, content, sentiment
from .baselines import BASELINES
from .harness import Rows, main, table, texts_in, written

HEADER = ("Attribution", "Texts", "wordweft", *BASELINES, "Answers at 90% or more", "Of those, right")
# Title pages can name the author.
TITLE_PAGE = 2000
SURE = 0.9


@dataclass(frozen=True)
class Split:
    """Two folders with a subfolder for each author."""

    known: Path
    unknown: Path


def scored(name: str, splits: Sequence[Split]) -> Rows:
    answers = pd.concat(map(_answers, splits), ignore_index=True)
    right = answers[["author", *BASELINES]].eq(answers["truth"], axis=0)
    sure = right["author"][answers["probability"] >= SURE]
    scores = [f"{column.mean():.1%}" if len(right) > 100 else column.sum() for _, column in right.items()]
    yield [name, len(answers), *scores, len(sure), f"{sure.mean():.1%}" if len(sure) else ""]


def _answers(split: Split) -> pd.DataFrame:
    answers = table("attribute", split.known, split.unknown)
    known, unknown = texts_in(split.known), texts_in(split.unknown)
    authors, questioned = list(map(_author, known)), [unknown[name] for name in answers["document"]]
    peers = {name: method(list(known.values()), authors, questioned) for name, method in BASELINES.items()}
    return answers.assign(truth=answers["document"].map(_author), **peers)


def _author(document: str) -> str:
    return document.partition("/")[0]


def _written(folder: Path, known: Mapping[str, str], unknown: Mapping[str, str]) -> Split:
    return Split(written(folder / "known", known), written(folder / "unknown", unknown))


def reuters(name: str, train: str, test: str, corpora: Path, scratch: Path) -> Rows:
    return scored(name, [Split(corpora / name / train, corpora / name / test)])


def federalist(corpora: Path, scratch: Path) -> Rows:
    texts = texts_in(corpora / "federalist")
    papers = pd.read_csv(corpora / "federalist" / "authors.tsv", sep="\t").to_numpy()
    known = {f"{author}/{file}": texts[file] for file, author in papers if author not in ("disputed", "joint")}
    unknown = {f"madison/{file}": texts[file] for file, author in papers if author == "disputed"}
    return scored("federalist", [_written(scratch, known, unknown)])


def british_fiction(corpora: Path, scratch: Path) -> Rows:
    """Each author's first novel is held out, then the second and the third, unless there is only one."""
    novels = {name.replace("_", "/"): text[TITLE_PAGE:] for name, text in texts_in(corpora / "british-fiction").items()}
    by_author = pd.Series(list(novels), list(novels)).groupby(_author)
    folds = by_author.cumcount().where(by_author.transform("size") > 1)
    splits = [
        _written(scratch / str(fold), *({name: novels[name] for name in folds.index[own]} for own in (~held, held)))
        for fold in range(int(folds.max()) + 1)
        for held in [folds == fold]
    ]
    return scored("british-fiction", splits)


CASES = {
    "federalist": federalist,
    "c10": partial(reuters, "c10", "training", "testing"),
    "c50": partial(reuters, "c50", "C50train", "C50test"),
    "british-fiction": british_fiction,
}

if __name__ == "__main__":
    main(__doc__, {HEADER: CASES, **authorship.TABLES, **sentiment.TABLES, **content.TABLES})
