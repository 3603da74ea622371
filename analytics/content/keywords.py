"""Key phrases: runs of adjectives and nouns, scored by their words' centrality."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, repeat
from math import log
from statistics import mode

import numpy as np

from ...cypher.textgraph import TextGraph
from ...ingest.phrases import ADJECTIVES_FOLLOW
from .centrality import Central, is_tagged

# A letter for each token: Noun, Adjective, Participle, Determiner, another word, Hyphen, or a full stop for the rest.
LETTERS = {"NOUN": "N", "PROPN": "N", "ADJ": "A", "DET": "D", "ADP": "D", "CCONJ": "D"}
COMPOUND = "(?:[NAPDw]H){1,5}[NAPDw]"
PHRASE = re.compile(rf"(?:(?<=[DA.])P(?=[AN]))?(?:{COMPOUND}|[AN]|P(?=N)){{0,7}}(?:{COMPOUND}|N)")
PHRASE_WITH_ADJECTIVES_AFTER = re.compile(rf"A?(?:{COMPOUND}|N)(?:{COMPOUND}|[AN]){{0,5}}")
UNTAGGED_PHRASE = re.compile("N{1,2}")
# Nouns that any subject uses. They are keywords only within a longer phrase.
LIGHT_NOUNS = frozenset(
    "thing things something way ways time times day days week weeks month months year years today yesterday tomorrow "  # noqa: SIM905
    "monday tuesday wednesday thursday friday saturday sunday lot lots kind sort bit part percent mr. mrs. sir".split()
)
# From the first of these lengths to the second, repetition takes over from a phrase's length as the sign of a keyword.
SHORT, LONG = 150, 1000
FULL_WORDS = 3
# A phrase at a text's very beginning counts this much more, and half as much more after so many tokens.
LEAD, LEAD_TOKENS = 0.8, 20


@dataclass
class Candidate:
    vertices: list[int]
    first: int
    spellings: list[str]


def keywords(found: Central, top: int) -> list[tuple[str, float]]:
    """The best phrases as the texts most often spell them, with scores that give the first 1."""
    length = min(1, max(0, log(max(1, sum(len(text.walk) for text in found.texts)) / SHORT, LONG / SHORT)))
    weights = (found.values ** (0.3 + 0.2 * length)).tolist()

    def score(phrase: Candidate) -> float:
        own, count = sorted(map(weights.__getitem__, phrase.vertices), reverse=True), len(phrase.spellings)
        central = sum(own[:FULL_WORDS]) + (1 - length) * sum(own[FULL_WORDS:])
        alone = 1 - 0.25 * length * (len(own) == 1)
        lead = 1 + LEAD / len(found.texts) / (1 + phrase.first / LEAD_TOKENS)
        return float(central / len(own) ** (0.15 + 0.15 * length) * count ** (0.2 + 0.35 * length) * alone * lead)

    chosen: list[tuple[Candidate, float]] = []
    for phrase, value in sorted(((own, score(own)) for own in _candidates(found)), key=lambda own: -round(own[1], 9)):
        if not (length > 0.5 and any(_repeats(phrase, earlier) for earlier, _ in chosen)):
            chosen.append((phrase, value))
        if len(chosen) == top:
            break
    return [(spelled(mode(phrase.spellings)), value / chosen[0][1]) for phrase, value in chosen]


def spelled(characters: str) -> str:
    """Without the line ends that wrapping has put in."""
    return " ".join(re.sub(r"(?<=\w-)[^\S\n]*\n\s*", "", characters).split())


def _repeats(phrase: Candidate, earlier: Candidate) -> bool:
    own, other = set(phrase.vertices), set(earlier.vertices)
    return own <= other or (other <= own and len(other) > 1)


def _candidates(found: Central) -> list[Candidate]:
    candidates: dict[tuple[object, ...], Candidate] = {}
    for text, own in zip(found.texts, found.vertices, strict=True):
        vertices, walk, starts, ends = own.tolist(), text.walk.tolist(), text.starts.tolist(), text.ends.tolist()
        for start, end in _spans(text):
            words = [vertex for vertex in vertices[start:end] if vertex >= 0]
            if not words or (end - start == 1 and text.names[walk[start]].lower() in LIGHT_NOUNS):
                continue
            key: tuple[object, ...] = tuple(words)
            if len(words) < end - start:
                key = tuple(
                    vertices[at] if vertices[at] >= 0 else text.names[walk[at]].lower() for at in range(start, end)
                )
            if key not in candidates:
                candidates[key] = Candidate(words, start, [])
            candidates[key].spellings.append(text.text[starts[start] : ends[end - 1]])
    return list(candidates.values())


@lru_cache(100_000)
def _letter(name: str, pos: str, tag: str, stop: bool, tagged: bool) -> str:
    if not name[0].isalnum() or "://" in name:
        return "H" if name == "-" else "."
    found = LETTERS.get(pos, "P" if tag == "VBN" else "w") if tagged else "N" if name[0].isalpha() else "w"
    return "w" if stop and found != "D" else found


def _spans(text: TextGraph) -> Iterator[tuple[int, int]]:
    tagged = is_tagged(text)
    by_term = "".join(map(_letter, text.names, text.pos, text.tags, text.stop, repeat(tagged)))
    letters = np.frombuffer(by_term.encode(), dtype="S1")[text.walk]
    letters[1:][(letters[1:] == b"H") & (text.starts[1:] != text.ends[:-1])] = b"."
    follow = text.language in ADJECTIVES_FOLLOW
    pattern = UNTAGGED_PHRASE if not tagged else PHRASE_WITH_ADJECTIVES_AFTER if follow else PHRASE
    spelling = letters.tobytes().decode()
    for span in pairwise([*text.sentence_starts.tolist(), len(spelling)]):
        yield from (match.span() for match in pattern.finditer(spelling, *span))
