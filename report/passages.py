"""Passages of texts, with some words marked."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

WHOLE_CHARACTERS, AROUND = 700, 90
MOST_EXCERPTS = 6


class Passage(NamedTuple):
    """Every second of the `pieces` is marked."""

    title: str
    pieces: Sequence[str]


def pattern_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds whole phrases in any case and spacing, and has one group."""
    spelled = []
    for phrase in sorted(filter(str.strip, phrases), key=len, reverse=True):
        inside = r"\s*".join(map(re.escape, phrase.replace("’", "'").split())).replace("'", "['’]")
        begins = r"(?<!\w)" if phrase[0].isalnum() and phrase != "n't" and phrase[0] < "\u0e00" else ""
        spelled.append(begins + inside + (r"(?!\w)" if phrase[-1] < "\u0e00" else ""))
    return re.compile(f"({'|'.join(spelled) or '(?!)'})", re.IGNORECASE)


def marked(title: str, text: str, phrases: Sequence[str], whole: int = WHOLE_CHARACTERS) -> Passage:
    """A short text whole, or else the surroundings of each phrase's first use."""
    if len(text) > whole:
        found = (pattern_of([phrase]).search(text) for phrase in phrases)
        spans = sorted(islice((match.span() for match in found if match), MOST_EXCERPTS)) or [(0, whole // 2)]
        parts, done = [], 0
        for start, end in spans:
            first = max(done, text.rfind(" ", max(0, start - 2 * AROUND), max(0, start - AROUND)) + 1 or start - AROUND)
            last = max(done, text.find(" ", end + AROUND, end + 2 * AROUND) % (len(text) + 1))
            last = min(last, end + 2 * AROUND)
            parts += [" … " * (first > done), text[first:last]]
            done = max(done, last)
        text = "".join(parts) + " …" * (done < len(text))
    return Passage(title, pattern_of(phrases).split(text))


def uses(phrase: str, texts: Iterable[tuple[str, str]], most: int = 4) -> list[Passage]:
    """A passage from each of the first texts that use a phrase."""
    pattern, first = pattern_of([phrase]), phrase.lower().replace("’", "'").split()[0].partition("'")[0]
    using = ((name, text) for name, text in texts if first in text.lower() and pattern.search(text))
    return [marked(name, text, [phrase], 3 * AROUND) for name, text in islice(using, most)]
