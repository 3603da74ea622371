"""Ten times the size: 50,000 texts by 500 authors, made of the sentences of c50."""

import re
from pathlib import Path
from random import Random
from statistics import median

from .harness import Rows, empty_database, run, seconds, seconds_and_megabytes, table, texts_in, written

AUTHORS, TEXTS = 500, 100
QUESTIONS = 5


def made_up(corpora: Path, texts: int, seed: int) -> dict[str, str]:
    """Each author draws on ten articles by one journalist, and each text has as many sentences as one of those."""
    articles = [re.split(r"(?<=\.)\s*\n", text) for text in texts_in(corpora / "c50").values()]
    random, made = Random(seed), {}
    for author in range(AUTHORS):
        own = articles[10 * author : 10 * author + 10]
        sentences = [sentence for article in own for sentence in article]
        for number in range(texts):
            made[f"writer {author}/{number}.txt"] = "\n".join(random.sample(sentences, len(own[number % 10])))
    return made


def scale(corpora: Path, scratch: Path) -> Rows:
    few = dict(list(texts_in(corpora / "c10" / "training").items())[48:53])
    question = written(scratch / "five", few), written(scratch / "asked", {"a.txt": next(iter(few.values()))[:2000]})
    unknown = written(scratch / "unknown", made_up(corpora, 1, seed=1))
    for texts in (TEXTS // 10, TEXTS):
        known = written(scratch / str(texts), made_up(corpora, texts, seed=0))
        with empty_database(scratch) as home:
            storing, memory = seconds_and_megabytes("ingest", known)
            (tokens,) = table("corpus", "list")["tokens"]
            small = median(seconds(run, "attribute", *question) for _ in range(QUESTIONS))
            attributing, most = seconds_and_megabytes("attribute", known, unknown)
            run("db", "stop")
            disk = sum(file.stat().st_size for file in home.rglob("*") if file.is_file())
        ingest = f"{storing:.0f} s, {memory:,.0f} MB"
        yield [
            f"{AUTHORS * texts:,}",
            f"{tokens:,}",
            ingest,
            f"{disk / tokens:.0f}",
            f"{small:.1f} s",
            f"{attributing:.0f} s, {most:,.0f} MB",
        ]


TABLES = {("Texts", "Tokens", "Ingest", "Bytes a token", "Five-text question", "Attribution"): {"scale": scale}}
