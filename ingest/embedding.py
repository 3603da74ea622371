"""A tagger's first layer sees no context, so its answer for each word is worked out once."""

from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

REMEMBERED_WORDS = 100_000
# Everything that the layer reads follows from these.
ATTRIBUTES: list[int | str] = ["ORTH", "NORM", "SPACY"]
MIXER = np.array([0x9E3779B97F4A7C15, 2, 1], dtype=np.uint64)


def remember_embeddings(nlp: Language) -> None:
    tok2vec = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
    embed = tok2vec.get_ref("embed")
    tok2vec.replace_node(embed, Model("remembered", _Remembered(embed, tok2vec.get_dim("nO"))))


class _Remembered:
    def __init__(self, embed: Model[Any, Any], width: int) -> None:
        self.embed = embed
        self.rows: dict[int, int] = {}
        self.vectors = np.empty((REMEMBERED_WORDS, width), dtype=np.float32)

    def __call__(self, model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[list[Any], Any]:
        keys = [(doc.to_array(ATTRIBUTES) @ MIXER).tolist() for doc in docs]
        if len(self.rows) + sum(map(len, keys)) > REMEMBERED_WORDS:
            self.rows.clear()
        new = {
            key: doc[at]
            for doc, own in zip(docs, keys, strict=True)
            for at, key in enumerate(own)
            if key not in self.rows
        }
        if new:
            tokens = list(new.values())
            alone = Doc(docs[0].vocab, [token.text for token in tokens], [bool(token.whitespace_) for token in tokens])
            for copy, token in zip(alone, tokens, strict=True):
                copy.norm_ = token.norm_
            first = len(self.rows)
            self.vectors[first : first + len(new)] = self.embed.predict([alone])[0]
            self.rows.update(zip(new, range(first, first + len(new)), strict=True))
        return [self.vectors[list(map(self.rows.__getitem__, own))] for own in keys], None
