"""A text as the tagger sees it: freed of how it was saved, with the way back to its own characters."""

import html
import json
import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from ..cypher.textgraph import Integers

SAME_LENGTH = str.maketrans(
    dict.fromkeys("“”„‟«»″＂", '"') | dict.fromkeys("‘’‚‛‹›ʼ´", "'") | dict.fromkeys("\u2010\u2011", "-")
)
SPELLED = {"``": '"', "''": '"', "`": "'", "—": "--", "…": "..."}
UNSEEN = r"\xad\u200b\u2060\ufeff"
# The look-ahead spares the other branches at every letter and single space.
IRREGULAR = re.compile(
    rf"(?=[^a-zA-Z0-9 ]| [\s&{UNSEEN}])(?:(?P<wrapped>(?<=[^\W\d]-)[^\S\n]*\n[^\S\n]*(?=\w))"
    rf"|(?P<unseen>[{UNSEEN}]+)|(?P<space>(?:\s|&nbsp;)(?:[\s{UNSEEN}]|&nbsp;)*)|(?P<ligature>[ﬀ-ﬆ])|``|''|[`—…]"
    r"|(?P<entity>&(?:amp;)?(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[\da-fA-F]{2,5});)|(?P<escape>(?:\\u[\da-fA-F]{4})+))"
)
# A single mark that opens or closes a quotation, unlike those of "don't", "the dogs' bowls" and "the '90s".
SINGLE_QUOTE = re.compile(r"'(?:(?<!\w')(?![\d]|s\b)|(?<![sS]')(?!\w))")
ITEM = r"^[^\S\n]*(?:[-*+–]|\d{1,3}[.)])[^\S\n].*(?:\n[^\S\n]+\S.*)*?"
# One line that begins with a dash can be an accident of wrapping; two in a row are a list.
LIST = re.compile(rf"{ITEM}(?:\n{ITEM})+", re.MULTILINE)
ITEM_START = re.compile(ITEM, re.MULTILINE)
PARAGRAPH = re.compile(r"\n[^\S\n]*(?:\n|[•◦▪‣])|\u2029")


@dataclass(frozen=True)
class Plain:
    """`text` has single spaces and straight quotes. From each of `marks` on, it lags the original by `lags`."""

    text: str
    marks: Integers
    lags: Integers

    def original(self, offsets: Integers, *, ends: bool = False) -> Integers:
        """Offsets in the plain text as offsets in the original."""
        last = offsets - 1 if ends else offsets
        found: Integers = last + self.lags[np.searchsorted(self.marks, last, side="right") - 1] + ends
        return found


def plain(text: str) -> Plain:
    straight = text.translate(SAME_LENGTH)
    pieces, marks, lags = [], [0], [0]
    done = length = 0
    for match in IRREGULAR.finditer(straight):
        start, end = match.span()
        spelling = _spelling(match)
        pieces += [straight[done:start], spelling]
        length += start - done
        # Every character of a longer spelling points into the match, and its last at the match's last.
        for index in range(1, len(spelling)):
            marks.append(length + index)
            lags.append(end - 1 - length - index)
        length += len(spelling)
        marks.append(length)
        lags.append(end - length)
        done = end
    regular = SINGLE_QUOTE.sub('"', "".join(pieces) + straight[done:])
    return Plain(regular, np.array(marks, dtype=np.int32), np.array(lags, dtype=np.int32))


def breaks(text: str) -> list[int]:
    """The offsets at which a paragraph or a list item begins."""
    items = [item.start() for run in LIST.finditer(text) for item in ITEM_START.finditer(text, *run.span())]
    return items + [match.start() for match in PARAGRAPH.finditer(text)]


def _spelling(match: re.Match[str]) -> str:
    if match.lastgroup == "ligature":
        return unicodedata.normalize("NFKC", match[0])
    if match.lastgroup in ("entity", "escape"):
        meant = html.unescape(html.unescape(match[0])) if match.lastgroup == "entity" else json.loads(f'"{match[0]}"')
        signs = [SPELLED.get(sign, sign) for sign in meant.translate(SAME_LENGTH)]
        return "".join(signs) if meant.isprintable() and " " not in meant else match[0]
    if match.lastgroup:
        return " " if match.lastgroup == "space" else ""
    return SPELLED[match[0]]
