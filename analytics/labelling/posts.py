"""Words as posts and reviews use them: links, mentions, elongations and negation."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...cypher.textgraph import TextGraph, are_words
from ...ingest.encoders import LINK, MENTION
from ...ingest.typography import plain
from ..arrays import Flags, Floats, Indexes
from ..tokens import Stream
from ..views import Keys, digests

ELONGATION = re.compile(r"(.)\1{2,}")
NUMBER = re.compile(r"\d+")
NEGATORS = {
    "en": "not n't nt no never none nothing nobody nowhere neither nor without cannot hardly barely",
    "es": "no ni nunca jamás tampoco nada nadie ningún ninguna ninguno sin",
    "de": "nicht kein keine keinen nie niemals nichts ohne",
    "fr": "ne n' pas jamais rien aucun aucune sans",
    "it": "non mai niente nessun nessuno senza",
    "nl": "niet geen nooit niets zonder",
    "pt": "não nem nunca nada nenhum nenhuma sem",
}
CONTRASTS = {"but", "however", "pero", "aber", "mais", "ma", "maar", "mas"}
NEGATED = "not_"
SCOPE = 4
MASK = "it"
# So many words are shown, unless they add less than this share of what the first does.
SHOWN, LEAST_SHOWN = 5, 0.15


def usual_spelling(name: str) -> str:
    if LINK.match(name):
        return "http"
    return "@user" if MENTION.match(name) else NUMBER.sub("0", ELONGATION.sub(r"\1\1", name.lower()))


def as_posts(stream: Stream) -> Stream:
    return replace(stream, names=list(map(usual_spelling, stream.names)))


def negated(posts: Stream, language: str) -> Flags:
    """For each token, whether it closely follows a negation in its clause."""
    negators = set(NEGATORS.get(language, "").split())
    ends = ~are_words(posts.pos) | np.array([name in CONTRASTS for name in posts.names], dtype=bool)
    negator = last_before(posts, np.array([name in negators for name in posts.names], dtype=bool))
    near = (negator > last_before(posts, ends)) & (np.arange(len(negator)) - negator <= SCOPE)
    within: Flags = near & ~ends[posts.walk]
    return within


def last_before(stream: Stream, marked: Flags) -> Indexes:
    """For each token, the position of the last marked term before it in its text, or -1."""
    positions = np.arange(len(stream.walk))
    last = np.maximum.accumulate(np.append(-1, np.where(marked[stream.walk], positions, -1)))[:-1]
    return np.where(last >= stream.bounds[stream.samples()], last, -1)


def with_negation(posts: Stream, flags: Flags) -> Stream:
    """A negated word is a term of its own."""
    terms, places = np.unique(posts.walk[flags], return_inverse=True)
    walk = posts.walk.copy()
    walk[flags] = len(posts.names) + places
    more = {
        name: [*getattr(posts, name), *(getattr(posts, name)[t] for t in terms)] for name in ("pos", "tags", "function")
    }
    return replace(posts, names=[*posts.names, *(NEGATED + posts.names[term] for term in terms)], walk=walk, **more)  # type: ignore[arg-type]


def copies(graphs: Sequence[TextGraph]) -> Keys:
    """A digest of each text, which it shares with those that differ only in links, mentions, case and spacing."""
    bare = ("".join(MENTION.sub("", LINK.sub("", plain(graph.text).text)).lower().split()) for graph in graphs)
    return digests([text.removeprefix("rt:") for text in bare])


def masked(graph: TextGraph, name: str) -> TextGraph:
    """The text without its group's name, which tells the group and not the class. Its offsets no longer hold."""
    words = re.findall(r"[^\W\d_]{3,}", name)
    if not words:
        return graph
    named = re.compile(rf"(?<!\w)(?:[@#]?(?:{'|'.join(['[ _]?'.join(words), *words])})\b ?)+(?<! )", re.IGNORECASE)
    names = [MASK if named.fullmatch(own) else own for own in graph.names]
    return replace(graph, names=names, text=named.sub(MASK, graph.text))


def leading_words(texts: Stream, added: Floats, language: str) -> list[str]:
    """For each text, the words that add most, with any negation marked."""
    flags, found = negated(as_posts(texts), language), []
    for start, end in pairwise(texts.bounds):
        best = start + np.argsort(-added[start:end], kind="stable")
        best = best[added[best] > LEAST_SHOWN * max(0, added[start:end].max(initial=0))]
        words = dict.fromkeys("(not) " * bool(flags[at]) + texts.names[texts.walk[at]] for at in best[: 20 * SHOWN])
        found.append(", ".join(list(words)[:SHOWN]))
    return found
