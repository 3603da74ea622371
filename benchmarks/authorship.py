"""Every method of every authorship task on the shared tasks' data, through `wordweft evaluate`."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from wordweft.verbs import methods

from .harness import Rows, table, texts_in, written

SURE = ("At 90% or more", "Of those, right")
# PAN 2012's problems, with their unknown texts, and those of them that have outsiders.
PAN12, OPEN = {"a": 6, "b": 10, "c": 8, "d": 17, "i": 14}, "bd"
C10_METHODS = [name for name in methods.ATTRIBUTION if name not in ("class-centralities", "class-dice", "evolved")]
PAN12_METHODS = ("graph", "delta", "cosine-delta", "lexical-syntactic", "stem-subdue")
VERIFIED = {
    "Essays": "pan14-verification/en_essays",
    "Novels": "pan14-verification/en_novels",
    "Spanish": "pan14-verification/sp_articles",
    "Dialogue": "pan15-verification-en",
}
ERRORS = ("cannot tell", "false different", "false same", "false same on one subject")


def scores(*arguments: object) -> pd.Series:
    return table("evaluate", *arguments).set_index("metric")["value"].astype(float)


def sure(found: Sequence[pd.Series], prefixes: Sequence[str] = ("",)) -> list[str]:
    """Over several evaluations, which count equally."""
    shares, right = (
        pd.Series([own[f"{prefix}{kind} at 90% or more"] for own in found for prefix in prefixes])
        for kind in ("share", "accuracy")
    )
    return [f"{shares.mean():.0%}", f"{(shares * right).sum() / shares.sum():.0%}" if shares.sum() else ""]


def c10(corpora: Path, scratch: Path) -> Rows:
    for method in C10_METHODS:
        found = scores("attribute", corpora / "c10" / "training", corpora / "c10" / "testing", "--method", method)
        yield [f"`{method}`", f"{found['accuracy']:.1%}", *sure([found])]


def pan12(corpora: Path, scratch: Path) -> Rows:
    for method in PAN12_METHODS:
        settings = {name: ["--open-set"] * (name in OPEN and method == methods.DEFAULT) for name in PAN12}
        found = [scores("attribute", corpora / f"pan12-problem-{n}", "--method", method, *settings[n]) for n in PAN12]
        right = [round(own["accuracy"] * texts) for own, texts in zip(found, PAN12.values(), strict=True)]
        yield [f"`{method}`", *right, sum(right), *sure(found)]


def pan18(corpora: Path, scratch: Path) -> Rows:
    problems = sorted((corpora / "pan18-attribution" / "test").glob("problem*"))
    for method in ("graph", "cosine-delta"):
        found = [scores("attribute", problem, "--method", method) for problem in problems]
        yield [f"`{method}`", f"{pd.DataFrame(found)['macro-f1'].mean():.3f}", *sure(found)]


def verification(corpora: Path, scratch: Path) -> Rows:
    for method in (name for name in methods.VERIFICATION if name != methods.AUTO):
        found = [
            scores("verify", corpora / own / "train", corpora / own / "test", "--method", method)
            for own in VERIFIED.values()
        ]
        yield [f"`{method}`", *(f"{own['auc × c@1']:.3f}" for own in found), *sure(found)]


def verification_errors(corpora: Path, scratch: Path) -> Rows:
    """Half of the journalists are asked about. The reference is the others, or seven texts each by twelve of them."""
    texts = texts_in(corpora / "c50" / "C50test")
    names = list(texts)
    parts = {"asked": names[1250:], "25 × 50": names[:1250], "12 × 7": names[:600:7]}
    asked, *references = (written(scratch / part, {name: texts[name] for name in own}) for part, own in parts.items())
    for reference in references:
        for words in (50, 100, 250, 500):
            found = scores("verify", reference, asked, "--words", words)
            yield [reference.name, words, f"{found['cllr']:.2f}", *(f"{found[error]:.0%}" for error in ERRORS)]


def profiling(corpora: Path, scratch: Path) -> Rows:
    english = corpora / "pan15-profiling" / "english"
    for method in ("graph", "graph-signals", "class-links", "both-links", "decision-table"):
        found = scores("profile", english / "train", english / "test", "--method", method)
        values = found["gender accuracy"], found["age accuracy"], found.filter(like="rmse").mean()
        yield [f"`{method}`", *(f"{value:.3f}" for value in values), *sure([found], ("gender ", "age "))]


def clustering(corpora: Path, scratch: Path) -> Rows:
    for method in ("graph", "delta", "cosine-delta", "lexical-syntactic", "stem-subdue"):
        found = scores("cluster", corpora / "pan17-clustering", "--by", "label", "--method", method)
        yield [f"`{method}`", f"{found['bcubed-f']:.3f}"]


TABLES = {
    ("c10", "Accuracy", *SURE): {"c10-methods": c10},
    ("PAN 2012", *map(str.upper, PAN12), "All", *SURE): {"pan12": pan12},
    ("PAN 2018", "Macro-F1", *SURE): {"pan18": pan18},
    ("Verification", *VERIFIED, *SURE): {"verification": verification},
    ("Reference", "Words", "Cllr", *map(str.capitalize, ERRORS)): {"verification-errors": verification_errors},
    ("Profiling", "Gender", "Age", "RMSE", *SURE): {"profiling": profiling},
    ("Clustering", "BCubed F"): {"clustering": clustering},
}
