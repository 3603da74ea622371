"""Faster forms of a tagger's layers, for prediction only, which give the same tags."""

from functools import partial
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

REMEMBERED_WORDS = 100_000
# Everything that the layer reads follows from these.
ATTRIBUTES: list[int | str] = ["ORTH", "NORM", "SPACY"]
MIXER = np.array([0x9E3779B97F4A7C15, 2, 1], dtype=np.uint64)
# Winograd's F(4, 3) gives four tokens their windows of three with six products, not twelve (Lavin and Gray, 2016).
TILE = 4
POINTS = np.array([0, 1, -1, 2, -2])
SPREAD_WEIGHTS = np.vstack([np.vander(POINTS, 3, increasing=True), [0, 0, 1]])
GATHER = np.vstack([np.vander(POINTS, TILE, increasing=True), [0, 0, 0, 1]]).T.astype(np.float32)
SPREAD_TOKENS = np.linalg.inv(np.vstack([np.vander(POINTS, 6, increasing=True), [0, 0, 0, 0, 0, 1]])).T.astype("f")
ENCODER_LAYER = "residual(expand_window>>maxout>>layernorm>>dropout)"


def speed_up(nlp: Language) -> None:
    tok2vec = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
    embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode").layers[0]
    tok2vec.replace_node(embed, Model("remembered", _Remembered(embed, tok2vec.get_dim("nO"))))
    windows = [own.attrs["window_size"] for own in encode.walk() if own.name == "expand_window"]
    if {own.name for own in encode.layers} == {ENCODER_LAYER} and set(windows) == {1}:
        tok2vec.replace_node(encode, Model("tiled", partial(_encode, list(map(_Convolution, encode.layers)))))


def _encode(layers: list["_Convolution"], model: Model[Any, Any], tokens: Any, is_train: bool) -> tuple[Any, Any]:
    """`tiles[place, :, n]` is a token of the nth run of four, and the outer places hold that run's neighbours."""
    width = tokens.shape[1]
    runs = np.concatenate([tokens, np.zeros((-len(tokens) % TILE, width), tokens.dtype)]).reshape(-1, TILE, width)
    tiles = np.zeros((TILE + 2, width, len(runs)), tokens.dtype)
    tiles[1:-1] = runs.transpose(1, 2, 0)
    for layer in layers:
        tiles[0, :, 1:], tiles[-1, :, :-1] = tiles[-2, :, :-1], tiles[1, :, 1:]
        tiles[1:-1] += layer(tiles)
    return tiles[1:-1].transpose(2, 0, 1).reshape(-1, width)[: len(tokens)], None


class _Convolution:
    """Maxout over a window of three tokens, then layer normalisation."""

    def __init__(self, layer: Model[Any, Any]) -> None:
        parts: dict[str, Any] = {own.name: own for own in layer.walk()}
        weights = parts["maxout"].get_param("W")
        width, self.pieces, _ = weights.shape
        taps = weights.reshape(width, self.pieces, 3, width).transpose(2, 1, 0, 3).reshape(3, -1, width)
        self.weights = np.tensordot(SPREAD_WEIGHTS, taps, 1).astype(np.float32)
        self.bias = parts["maxout"].get_param("b").T.reshape(-1, 1)
        self.gain, self.shift = (parts["layernorm"].get_param(name)[:, None] for name in ("G", "b"))

    def __call__(self, tiles: Any) -> Any:
        places, width, runs = tiles.shape
        products = self.weights @ (SPREAD_TOKENS @ tiles.reshape(places, -1)).reshape(tiles.shape)
        # The product at the point 1 reaches each of the four tokens once.
        products[1] += self.bias
        best = (GATHER @ products.reshape(places, -1)).reshape(TILE, self.pieces, width, runs).max(axis=1)
        best -= best.mean(axis=1, keepdims=True)
        best /= np.sqrt(np.einsum("pij,pij->pj", best, best) / width + 1e-8)[:, None]
        best *= self.gain
        best += self.shift
        return best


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
