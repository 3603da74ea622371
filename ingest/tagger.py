"""spaCy, cut down to what makes terms: the tokeniser and the tagger."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import NumpyOps

from ..cypher.batches import batches
from ..cypher.textgraph import Integers, Whole
from .layers import speed_up
from .models import FETCHED

UNUSED = ["parser", "senter", "ner", "lemmatizer", "trainable_lemmatizer"]
UNRULED = "wordweft.unruled"
WITHOUT_SPACES = frozenset({"ja", "km", "lo", "my", "th", "zh"})
# Memory grows with the length of what is tagged at once, and small batches stay in the processor's cache.
PIECE_CHARACTERS = 5_000
PIECE = re.compile(
    rf'.{{1,{PIECE_CHARACTERS}}}$|.{{1,{PIECE_CHARACTERS}}}(?:[.!?]"? (?=["A-Z])|[。！？])'
    rf"|.{{1,{PIECE_CHARACTERS}}} |.{{{PIECE_CHARACTERS}}}",
    re.DOTALL,
)
# The tokeniser takes quadratic time over a long run without spaces, so such a run is cut.
LONG_RUN = re.compile(r"(?<!\S)\S{400,}")
RUN_CHARACTERS = 200
REMEMBERED_TERMS = 200_000
MIXER = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 1], dtype=np.uint64)


class Term(NamedTuple):
    name: str
    pos: str
    tag: str
    stop: bool


class Tokens(NamedTuple):
    """`walk` has each token's place among the distinct `terms`."""

    terms: list[Term]
    walk: Integers
    starts: Integers
    ends: Integers


class Tagger:
    def __init__(self, language: str, location: str | None) -> None:
        self.nlp = _loaded(language, location) if location else _tokeniser(language)
        self.spaced = language not in WITHOUT_SPACES
        # The ruler maps tags to parts of speech. It runs once for each new term, not on every token.
        has_ruler = self.nlp.has_pipe("attribute_ruler")
        self.ruler = self.nlp.remove_pipe("attribute_ruler")[1] if has_ruler else None
        self.terms: dict[int, Term] = {}
        ops = NumpyOps(use_blis=False)
        for _, component in self.nlp.pipeline:
            for layer in component.model.walk():  # type: ignore[attr-defined]
                layer.ops = ops
        if self.nlp.has_pipe("tok2vec"):
            speed_up(self.nlp)

    def __call__(self, texts: Sequence[str]) -> list[Tokens]:
        """The tokens of texts whose only white space is single spaces."""
        if len(self.terms) > REMEMBERED_TERMS:
            self.terms.clear()
        parts = [[np.empty((0, 3), dtype=np.int64)] for _ in texts]
        new: dict[int, tuple[str, list[int]]] = {}
        pieces = ((index, *piece) for index, text in enumerate(texts) for piece in self._pieces(text))
        for batch in batches(pieces, lambda piece: len(piece[2]), PIECE_CHARACTERS):
            docs = self.nlp.pipe([text for _, _, text in batch], batch_size=len(batch))
            for (index, offset, _), doc in zip(batch, docs, strict=True):
                rows = doc.to_array(["ORTH", "TAG", "POS", "IDX", "LENGTH"])
                keys, starts = (rows[:, :3] @ MIXER).view(np.int64), rows[:, 3].view(np.int64) + offset
                if unseen := set(keys.tolist()).difference(self.terms):
                    places = dict(zip(keys.tolist(), range(len(doc)), strict=True))
                    new.update((key, (doc[places[key]].text, rows[places[key], 1:3].tolist())) for key in unseen)
                parts[index].append(np.column_stack([keys, starts, starts + rows[:, 4].view(np.int64)]))
        self._learn(new)
        return [self._tokens(*np.concatenate(own).T) for own in parts]

    def _tokens(self, keys: Whole, starts: Whole, ends: Whole) -> Tokens:
        listed, index = keys.tolist(), dict[Term, int]()
        places = {key: index.setdefault(self.terms[key], len(index)) for key in dict.fromkeys(listed)}
        walk = np.fromiter(map(places.__getitem__, listed), np.int32, len(listed))
        return Tokens(list(index), walk, starts.astype(np.int32), ends.astype(np.int32))

    def _pieces(self, text: str) -> Iterator[tuple[int, str]]:
        cuts = [cut for run in LONG_RUN.finditer(text) if self.spaced for cut in range(*run.span(), RUN_CHARACTERS)]
        for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
            for piece in PIECE.finditer(text, start, end):
                if words := piece[0].lstrip():
                    yield piece.end() - len(words), words

    def _learn(self, new: dict[int, tuple[str, list[int]]]) -> None:
        """Make terms of these spellings, tags and parts of speech."""
        if new:
            alone = Doc(self.nlp.vocab, [name for name, _ in new.values()])
            alone.from_array(["TAG", "POS"], np.array([tags for _, tags in new.values()], dtype=np.uint64))  # type: ignore[arg-type]
            for key, token in zip(new, self.ruler(alone) if self.ruler else alone, strict=True):
                pos = _part_of_speech(token.text, token.pos_, is_punct=token.is_punct)
                self.terms[key] = Term(token.text, pos, token.tag_ or pos, token.is_stop)


def _part_of_speech(name: str, tagged: str, *, is_punct: bool) -> str:
    """Spelling decides what is punctuation, since a tagger calls a rare mark a noun and an emoji a mark."""
    if is_punct and name not in "%&#@§":
        return "PUNCT"
    return "X" if tagged in ("", "PUNCT", "SPACE") else tagged


def _unruled() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


registry.tokenizers.register(UNRULED, func=_unruled)


def _loaded(language: str, location: str) -> Language:
    """spaCy compiles a language's usual rules for tokens, only to replace them with those that the model holds."""
    config = {"nlp": {"tokenizer": {"@tokenizers": UNRULED}}} if language in FETCHED else {}
    return spacy.load(location, exclude=UNUSED, config=config)


def _tokeniser(language: str) -> Language:
    try:
        # Chinese is cut into characters, which is the best to be had for other scripts without spaces.
        return spacy.blank("zh" if language in WITHOUT_SPACES else language)
    except ImportError:
        return spacy.blank("xx")
