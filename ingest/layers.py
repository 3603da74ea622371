"""Faster forms of a tagger's layers, for prediction only, which give the same tags."""

from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

REMEMBERED_WORDS = 100_000
# Everything that the layer reads follows from these.
ATTRIBUTES: list[int | str] = ["ORTH", "NORM", "SPACY"]
MIXER = np.array([0x9E3779B97F4A7C15, 2, 1], dtype=np.uint64)


def speed_up(nlp: Language) -> None:
    tok2vec = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
    embed = tok2vec.get_ref("embed")
    tok2vec.replace_node(embed, Model("remembered", _Remembered(embed, tok2vec.get_dim("nO"))))
    for layer in [own for own in tok2vec.walk() if own.name == "maxout>>layernorm"]:
        tok2vec.replace_node(layer, Model("fused", _Fused(*layer.layers)))


class _Fused:
    """Maxout and layer normalisation with a column for each token, so that NumPy works on long rows, in place."""

    def __init__(self, maxout: Model[Any, Any], norm: Model[Any, Any]) -> None:
        weights: Any = maxout.get_param("W")
        self.pieces = weights.shape[1]
        self.weights = np.ascontiguousarray(weights.transpose(1, 0, 2)).reshape(-1, weights.shape[2])
        self.bias = np.asarray(maxout.get_param("b")).T.reshape(-1, 1)
        self.gain, self.shift = (np.asarray(norm.get_param(name))[:, None] for name in ("G", "b"))

    def __call__(self, model: Model[Any, Any], tokens: Any, is_train: bool) -> tuple[Any, Any]:
        pieces = self.weights @ tokens.T
        pieces += self.bias
        best = pieces.reshape(self.pieces, len(self.gain), -1).max(axis=0)
        best -= best.mean(axis=0)
        best /= np.sqrt(np.einsum("ij,ij->j", best, best) / len(best) + 1e-8)
        best *= self.gain
        best += self.shift
        return best.T, None


class _Remembered:
    """The first layer sees no context, so its answer for each word is worked out once."""

    def __init__(self, embed: Model[Any, Any], width: int) -> None:
        self.embed = embed
        self.rows: dict[int, int] = {}
        self.vectors = np.empty((REMEMBERED_WORDS, width), dtype=np.float32)

    def __call__(self, model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[list[Any], Any]:
        keys = [(doc.to_array(ATTRIBUTES) @ MIXER).tolist() for doc in docs]
        if len(self.rows) + sum(map(len, keys)) > REMEMBERED_WORDS:
            self.rows.clear()
        new = {
            key: doc[own.index(key)]
            for doc, own in zip(docs, keys, strict=True)
            for key in set(own).difference(self.rows)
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
