"""Sentence vectors: from a small ONNX model, from spaCy's word vectors, or from any sentence-transformers model."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cypher.textgraph import TextGraph
from ..database import settings
from ..database.errors import WordweftError
from ..database.threads import threads
from ..database.wording import machine
from . import typography
from .models import locate, model_for

Vectors = NDArray[np.float32]
SMALL, SPACY, NONE = "minilm", "spacy", "none"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The model was trained on no more pieces than this.
MOST_PIECES = 256
MOST_CHARACTERS = 2000
LINK, MENTION = re.compile(r"https?://\S+|www\.\S+"), re.compile(r"(?<!\w)@\w+")


def usual_encoder(language: str) -> str:
    return SMALL if language == "en" else SPACY if model_for(language).name else NONE


def encode(encoder: str, graphs: Sequence[TextGraph], language: str) -> Vectors:
    """A vector of length one for each text. Neural encoders read only a long text's beginning."""
    if encoder == SPACY:
        words = word_vectors(language)
        vectors = np.array([graph.counts() @ words(graph.names) for graph in graphs], dtype=np.float32)
    else:
        texts = list(map(as_read, graphs))
        vectors = _small(texts) if encoder == SMALL else _transformer(encoder).encode(texts, show_progress_bar=False)
    unit: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return unit


def as_read(graph: TextGraph) -> str:
    """What a neural model is given: no addresses, and no traces of how the text was saved."""
    return MENTION.sub("@user", LINK.sub("http", typography.plain(graph.text[:MOST_CHARACTERS]).text))


@cache
def word_vectors(language: str) -> Callable[[Sequence[str]], Vectors]:
    """Looks words up in the language's spaCy model. A known word has length one, and any other is zero."""
    table, strings = vector_table(language)
    rows = np.vstack([table.data, np.zeros(table.shape[1])], dtype=np.float32)
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return lambda words: rows[[table.key2row.get(strings[word.lower()], -1) for word in words]]


@cache
def vector_table(language: str) -> tuple[Any, Any]:
    import spacy

    location = locate(model_for(language))
    vocabulary = spacy.load(location, config={"nlp": {"pipeline": []}}).vocab if location else None
    if vocabulary is None or not vocabulary.vectors.key2row:
        raise WordweftError(f"spaCy has no table of word vectors for {language}. Choose another --encoder, or none.")
    return vocabulary.vectors, vocabulary.strings


@contextmanager
def pretrained(name: str) -> Iterator[None]:
    """Turns a failure to load a model into an error, since going on without it would change the answers."""
    try:
        yield
    except ImportError as error:
        raise WordweftError(
            f"The model {name} needs the optional extra. In wordweft's folder, run: pip install '.[transformers]'"
        ) from error
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        cause = str(error).strip().partition("\n")[0]
        raise WordweftError(f"Could not load the model {name}: {cause}\nCheck its name and the network.") from error


def _small(texts: Sequence[str]) -> Vectors:
    tokenizer, session = small_model()

    # The quantised model scales a batch as a whole, so each text goes alone and gets the same vector in any company.
    def summed(text: str) -> Any:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        return session.run(None, {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids})[0].sum(1)

    with threads(os.cpu_count() or 1) as pool:
        return np.concatenate(list(pool.map(summed, texts)))


@cache
def small_model() -> tuple[Any, Any]:
    # Unless told before it loads, the runtime keeps an identifier of the machine and reports to its makers.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    folder, files = settings.cache() / "encoders" / SMALL, ("tokenizer.json", "onnx/model_quantized.onnx")
    with pretrained(REPOSITORY):
        for file in (file for file in files if not (folder / file).exists()):
            machine.warning("Fetching %s of the encoder %s (once) into %s", file, REPOSITORY, folder)
            hf_hub_download(REPOSITORY, file, local_dir=folder)
        tokenizer = Tokenizer.from_file(str(folder / files[0]))
        tokenizer.enable_truncation(MOST_PIECES)
        tokenizer.no_padding()
        onnxruntime.disable_telemetry_events()
        # Texts side by side are faster than threads within one, which spin while they wait.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return tokenizer, onnxruntime.InferenceSession(folder / files[1], options, providers=["CPUExecutionProvider"])


@cache
def _transformer(name: str) -> Any:
    with pretrained(name):
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(name)
