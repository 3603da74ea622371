"""Words' polarities, from -1 to 1: VADER's for English and emoji, an induced one for Spanish, and users' own."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib import resources
from pathlib import Path

import numpy as np
from filelock import FileLock

from ..database import settings
from ..database.errors import WordweftError
from ..database.storage import whole_file
from .decoding import read_text
from .encoders import vector_table, word_vectors
from .models import model_for
from .records import clean

Lexicon = Mapping[str, float]
VADER_SCALE = 4
SEEDS = {
    "es": (
        "bueno bonito excelente feliz genial gracias encanta maravilloso alegría perfecto precioso mejor amor "
        "enhorabuena guapo disfrutar divertido estupendo ilusión éxito",
        "malo feo horrible triste odio asco peor terrible miedo dolor mierda fatal pena aburrido vergüenza "
        "enfadado sufrir fracaso desastre harto",
    )
}
NEIGHBOURS, RESTART, STEPS = 12, 0.15, 25
# The share of the graph's words that are taken to have each polarity.
POLAR_SHARE, WEAKEST = 0.06, 0.15
ENTRY = re.compile(r"(.+?)\s*[\t,;]\s*([-+−]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?|positive|negative)[\s,;]*", re.IGNORECASE)
# A line above the entries is a header, unless it has something like a number in a later cell.
RATED = re.compile(r"[\t,;]\W*\d[\d\W]*$")


@cache
def built_in(language: str) -> Lexicon:
    """Every language has the emoticons and emoji."""
    vader = resources.files("vaderSentiment")
    rated, described = (
        [line.split("\t") for line in (vader / f"{name}_lexicon.txt").read_text("utf-8").splitlines()]
        for name in ("vader", "emoji_utf8")
    )
    english = {word.lower(): float(rating) / VADER_SCALE for word, rating, *_ in rated}
    emoji = {sign: np.clip(sum(english.get(word, 0) for word in name.split()), -1, 1) for sign, name in described}
    signs = {sign: float(rating) for sign, rating in (english | emoji).items() if rating and not sign.isalnum()}
    return (english if language == "en" else _kept(language) if language in SEEDS else {}) | signs


def has_words(language: str) -> bool:
    return language == "en" or language in SEEDS


def read_lexicon(path: Path, encoding: str | None) -> Lexicon:
    """A word and its polarity to a line. The scale is free: the strongest becomes 1 or -1."""
    lexicon = {}
    lines = [line.strip().replace('"', "") for line in clean(read_text(path, encoding)).splitlines()]
    for number, line in enumerate(lines, 1):
        if entry := ENTRY.fullmatch(line):
            rating = {"positive": "1", "negative": "-1"}.get(entry[2].lower(), entry[2])
            lexicon[entry[1]] = float(rating.replace(",", ".").replace("−", "-"))
        elif (lexicon or RATED.search(line)) and line.strip(",; \t") and not line.startswith("# "):
            raise WordweftError(f"{path}, line {number}: expected a word and a number, such as: dreadful, -3")
    if not any(lexicon.values()):
        raise WordweftError(f"{path} has no lines with a word and a number, such as: dreadful, -3")
    return scaled(lexicon)


def scaled(lexicon: Lexicon) -> Lexicon:
    strongest = max(map(abs, lexicon.values())) or 1
    return {clean(word).lower().replace("’", "'"): float(rating / strongest) for word, rating in lexicon.items()}


def _kept(language: str) -> dict[str, float]:
    """Inducing takes seconds, so the result is cached beside the model that it comes from."""
    path = settings.cache() / "lexicons" / f"{model_for(language).annotator}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with whole_file(path) as file:
                json.dump(_induced(language), file)
    return dict(json.loads(path.read_text()))


def _induced(language: str) -> dict[str, float]:
    """Random walks from the seeds of each polarity, over a graph that joins each word to its nearest in meaning.

    This is SentProp (Hamilton et al. 2016). A word gets the polarity of the row that spaCy keeps for it.
    """
    from scipy import sparse
    from sklearn.neighbors import kneighbors_graph

    table, strings = vector_table(language)
    rows = {word: row for key, row in table.key2row.items() if (word := strings[key]).isalpha() and word.islower()}
    vertices = {row: word for word, row in reversed(rows.items())}
    places = {row: place for place, row in enumerate(vertices)}
    graph = kneighbors_graph(word_vectors(language)(list(vertices.values())), NEIGHBOURS)
    graph = sparse.csr_array(graph + graph.T)
    scale = sparse.diags_array(graph.sum(axis=1) ** -0.5)
    seeds = np.zeros((len(places), 2))
    for side, words in enumerate(SEEDS[language]):
        seeds[[places[rows[word]] for word in words.split() if word in rows], side] = 1
    reach = seeds
    for _ in range(STEPS):
        reach = (1 - RESTART) * (scale @ (graph @ (scale @ reach))) + RESTART * seeds
    lead = reach[:, 0] - reach[:, 1]
    low, high = np.quantile(lead, [POLAR_SHARE, 1 - POLAR_SHARE])
    polarity = np.minimum(1, np.log(np.maximum(np.where(lead > 0, lead / high, lead / low), 1)) / 4) * np.sign(lead)
    rated = {word: round(float(polarity[places[row]]), 3) for word, row in rows.items()}
    return {word: rating for word, rating in rated.items() if abs(rating) >= WEAKEST}
