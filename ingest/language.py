"""The language of a corpus, and of a text that is long enough to have its own."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any

from ..cypher.batches import batches
from ..database.errors import WordweftError

SAMPLED_TEXTS = 300
SAMPLED_CHARACTERS = 600
EXCERPT_CHARACTERS = 360
LONG_ENOUGH = 200
SURE_OF_CORPUS = 0.6
SURE_OF_TEXT = 0.98
DEFAULT = "en"
# The detector's codes that spaCy spells otherwise, and close kin that it mistakes for a language with a model.
CODES = {"no": "nb", "nn": "nb", "yue": "zh", "wuu": "zh", "pcm": "en", "ext": "es", "zxx": None}


def checked(language: str | None) -> str | None:
    """A language code as the user typed it, such as `en-GB`, in spaCy's spelling."""
    if language is None:
        return None
    typed = re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", language.strip().lower())
    if not typed:
        raise WordweftError(f"{language!r} is not a language code. Give one such as en, es or de.")
    return CODES.get(typed[1]) or typed[1]


def excerpts(texts: Iterable[str]) -> list[str]:
    """The part of a corpus that decides its language."""
    return [_excerpt(text) for text in islice(texts, SAMPLED_TEXTS)]


def of_corpus(sample: list[str], default: str = DEFAULT) -> str:
    """The commonest language in the excerpts. Short ones are judged together."""
    votes = Counter(_detect(" ".join(batch), SURE_OF_CORPUS) for batch in batches(sample, len, SAMPLED_CHARACTERS))
    return next((language for language, _ in votes.most_common() if language), default)


def of_text(text: str, corpus_language: str) -> str:
    # Counted in bytes, since a Chinese character tells as much as several letters do.
    excerpt = _excerpt(text)
    return (len(excerpt.encode()) >= LONG_ENOUGH and _detect(excerpt, SURE_OF_TEXT)) or corpus_language


def _excerpt(text: str) -> str:
    """Pieces from all through the text, so that neither a title page nor one quotation decides."""
    piece = EXCERPT_CHARACTERS // 3
    if len(text) > EXCERPT_CHARACTERS:
        middles = [len(text) * sixths // 6 for sixths in (1, 3, 5)]
        text = " ".join(text[middle - piece // 2 : middle + piece // 2] for middle in middles)
    return " ".join(text.split())


def _detect(text: str, sure: float) -> str | None:
    language, probability = _detector().classify(text)
    code = CODES.get(language, language)
    if probability < sure:
        probability = sum(own for kin, own in _detector().rank(text) if CODES.get(kin, kin) == code)
    return code if probability >= sure else None


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # The table has half precision, which NumPy would widen for each text.
    detector.nb_ptc = detector.nb_ptc.astype("float32")
    return detector
