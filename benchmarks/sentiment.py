"""Labels and shares of tweets, through the commands, beside scikit-learn, VADER and QuaPy."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import f1_score

from wordweft.analytics import scoring

from .authorship import SURE, scores, sure
from .harness import Rows, table
from .peers import ngram_pipeline

POLES = ["positive", "negative"]
SPANISH = {"0": "negative", "1": "neutral", "2": "positive"}
METHODS = {
    "`graph`": [],
    "`graph --encoder none`": ["--encoder", "none"],
    "`evolved`": ["--method", "evolved", "--budget", 30],
    "`class-centralities`": ["--method", "class-centralities"],
    "`class-dice`": ["--method", "class-dice"],
}
FEW = (50, 200, 1000)
DRAWS = 3
MANY = 100_000


def tweets(corpora: Path, *parts: str, topics: bool = False) -> pd.DataFrame:
    folder, task, columns = ("semeval-bd", "BD", ["topic"]) if topics else ("semeval-3class", "A", [])
    files = [corpora / folder / f"twitter-{part}-{task}.tsv" for part in parts]
    rows = [line.split("\t")[1 : 3 + topics] for file in files for line in file.read_text("utf-8").split("\n") if line]
    return pd.DataFrame(rows, columns=[*columns, "label", "text"])


def many_tweets(corpora: Path) -> pd.DataFrame:
    """A number after each makes the repeats of a tweet distinct."""
    pool = tweets(corpora, "2016test", "2013test")
    many = pool.iloc[np.arange(MANY) % len(pool)].reset_index(drop=True)
    return many.assign(text=many["text"] + " " + (many.index // len(pool)).astype(str))


def spanish(corpora: Path, *parts: str) -> pd.DataFrame:
    def lines(kind: str) -> list[str]:
        files = [corpora / "xlmt-spanish" / f"{part}_{kind}.txt" for part in parts]
        return [line for file in files for line in file.read_text("utf-8").strip().split("\n")]

    return pd.DataFrame({"label": [SPANISH[label] for label in lines("labels")], "text": lines("text")})


def saved(frame: pd.DataFrame, path: Path) -> Path:
    frame.to_csv(path, index=False)
    return path


def labels(corpora: Path, scratch: Path) -> Rows:
    """English is scored by the mean F1 of positive and negative, and Spanish by that of all three classes."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    splits = {
        "f1-pn": (tweets(corpora, "2013train", "2013dev"), tweets(corpora, "2015test")),
        "macro-f1": (spanish(corpora, "train", "val"), spanish(corpora, "test")),
    }
    files = {
        metric: [saved(frame, scratch / f"{metric}{at}.csv") for at, frame in enumerate(own)]
        for metric, own in splits.items()
    }

    def f1(metric: str, answers: object) -> str:
        counted = POLES if metric == "f1-pn" else None
        return f"{100 * f1_score(splits[metric][1]['label'], answers, labels=counted, average='macro'):.1f}"

    def row(name: str, found: dict[str, list[pd.Series]]) -> list[object]:
        values = [f"{100 * np.mean([one[metric] for one in own]):.1f}" for metric, own in found.items()]
        return [name, *values, *sure([one for own in found.values() for one in own])]

    for name, settings in METHODS.items():
        yield row(name, {m: [scores("classify", *files[m], "--metric", m, *settings)] for m in splits})
    for count in FEW:
        found: dict[str, list[pd.Series]] = {metric: [] for metric in splits}
        for metric, draw in ((metric, draw) for metric in splits for draw in range(DRAWS)):
            few = saved(splits[metric][0].sample(count, random_state=draw), scratch / "few.csv")
            found[metric].append(scores("classify", few, files[metric][1], "--metric", metric))
        yield row(f"`graph` after {count:,} labels", found)
    fitted = {metric: ngram_pipeline().fit(train["text"], train["label"]) for metric, (train, _) in splits.items()}
    yield ["scikit-learn, n-grams", *(f1(m, fitted[m].predict(splits[m][1]["text"])) for m in splits), "", ""]
    yield ["`sentiment`, no labels", *(f1(m, table("sentiment", files[m][1])["label"]) for m in splits), "", ""]
    vader = SentimentIntensityAnalyzer()
    compound = np.array([vader.polarity_scores(text)["compound"] for text in splits["f1-pn"][1]["text"]])
    yield ["VADER", f1("f1-pn", np.select([compound >= 0.05, compound <= -0.05], POLES, "neutral")), "", "", ""]


def shares(corpora: Path, scratch: Path) -> Rows:
    import quapy
    from quapy.method import aggregative

    parts = (["2015train", "2015test", "2016train", "2016dev", "2016devtest"], ["2016test"])
    train, test = (own[own["label"].isin(POLES)] for own in (tweets(corpora, *p, topics=True) for p in parts))
    known, asked = saved(train, scratch / "train.csv"), saved(test, scratch / "test.csv")
    runs = {
        "`graph`": [known],
        "`graph`, learnt without topics": [saved(train.drop(columns="topic"), scratch / "ungrouped.csv")],
        "`class-dice`": [known, "--method", "class-dice"],
    }
    for name, (source, *settings) in runs.items():
        kld, error, covered = scores("quantify", source, asked, "--by", "topic", *settings)
        yield [name, f"{kld:.3f}", f"{error:.3f}", f"{covered:.0%}"]
    vectorizer, classifier = (step for _, step in ngram_pipeline().steps)
    vectors, counts = vectorizer.fit_transform(train["text"]), pd.crosstab(test["topic"], test["label"]).to_numpy()
    topics = [vectorizer.transform(texts) for _, texts in test.groupby("topic")["text"]]
    quapy.environ["N_JOBS"] = 1
    for name in ("CC", "PCC", "PACC", "EMQ"):
        peer = getattr(aggregative, name)(clone(classifier)).fit(vectors, (train["label"] == "positive").to_numpy(int))
        estimates = np.array([peer.predict(topic) for topic in topics])
        errors = scoring.share_errors(counts, estimates, estimates, estimates)
        yield [f"QuaPy's {name}", f"{errors['kld'].mean():.3f}", f"{errors['absolute error'].mean():.3f}", ""]


TABLES = {
    ("Labels", "English", "Spanish", *SURE): {"labels": labels},
    ("Shares", "KLD", "Absolute error", "Covered"): {"shares": shares},
}
