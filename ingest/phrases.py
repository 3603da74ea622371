"""Sentences and chunks, found by patterns over a letter for each token, since a parser halves the speed."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..cypher.textgraph import CHUNK_TAGS, Integers

LETTERS = {
    "DET": "D", "ADJ": "A", "NUM": "M", "NOUN": "N", "PROPN": "N", "PRON": "P",
    "VERB": "V", "AUX": "V", "ADV": "R", "ADP": "I", "PART": "T",
}  # fmt: skip
# Penn tags that tell more than the part of speech does.
TAG_LETTERS = {"PRP$": "D", "WP$": "D", "POS": "S", "HYPH": "H", "RP": "U"}
FULL_STOP = re.compile(r"[.!?。！？؟।]+")
CLOSERS = frozenset("\"')]}」』）")
ADJECTIVES_FOLLOW = frozenset({"ca", "es", "fr", "it", "pt", "ro"})

# The bounds keep the search linear in a text that is one long run of adverbs or adjectives.
NOUN_PHRASE = r"D{0,3}(?:R?A|[MN]S?|[AMNRVI]H(?:[VI]H?)?){0,12}[NM]"
OTHER_PHRASES = r"(T{0,2}V(?:[RT]{0,3}V)*U?)|(I)|(R{0,4}A+)|(R+)"
CHUNKS = re.compile(rf"({NOUN_PHRASE}|P)|{OTHER_PHRASES}")
CHUNKS_WITH_ADJECTIVES_AFTER = re.compile(rf"({NOUN_PHRASE}(?:R?A)*|P)|{OTHER_PHRASES}")


def letter(name: str, pos: str, tag: str) -> str:
    """A term's class: `.` can end a sentence, `)` can close one, and `l` is any other."""
    if FULL_STOP.fullmatch(name) and not name.startswith(".."):
        return "."
    if name in CLOSERS and tag != "POS":
        return ")"
    return TAG_LETTERS.get(tag) or LETTERS.get(pos, "l")


def sentence_starts(letters: str, text: str, starts: Integers, ends: Integers) -> Iterator[int]:
    """The tokens that follow a full stop and whatever closes it. `starts` and `ends` are offsets in `text`."""
    for stop in re.finditer(r"\.+", letters):
        after = stop.end()
        while letters[after : after + 1] == ")" and starts[after] == ends[after - 1]:
            after += 1
        if after < len(letters):
            first = text[starts[after]]
            # As in: "Who?" he asked. Alas! no.
            goes_on = first.islower() and (after > stop.end() or (text[ends[after - 1] - 1] != "." and _cased(text)))
            if not goes_on and first not in ",;:":
                yield after


def _cased(text: str) -> bool:
    return not text[0].islower()


def chunks(letters: str, sentences: Integers, language: str) -> tuple[Integers, Integers, Integers]:
    """The start, the end and the index in CHUNK_TAGS of each phrase. None crosses a sentence's end."""
    pattern = CHUNKS_WITH_ADJECTIVES_AFTER if language in ADJECTIVES_FOLLOW else CHUNKS
    assert pattern.groups == len(CHUNK_TAGS)
    found = [
        (*match.span(), match.lastindex)
        for span in pairwise([*sentences.tolist(), len(letters)])
        for match in pattern.finditer(letters, *span)
    ]
    starts, ends, groups = np.array(found, dtype=np.int32).reshape(-1, 3).T
    return starts, ends, groups - 1
