"""Keywords, summaries and topics, through the commands, beside sumy and scikit-learn."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from wordweft.analytics.content.centrality import METHODS
from wordweft.analytics.content.overlap import coherence, rouge

from .harness import Rows, table, texts_in
from .plain import WORD
from .sentiment import saved

SENTENCES = 2


def inspec(corpora: Path, scratch: Path) -> Rows:
    files = sorted((corpora / "inspec" / "Test").glob("*.abstr"))
    rows = [(file.read_text(), file.with_suffix(".uncontr").read_text() + ";") for file in files]
    source = saved(pd.DataFrame(rows, columns=["text", "keywords"]), scratch / "inspec.csv")
    found = table("evaluate", "keywords", source, "--method", ",".join(METHODS))
    for method, value in found[found["metric"] == "f1 at 10"][["method", "value"]].to_numpy():
        yield [f"`{method}`", f"{100 * value:.1f}"]


def opinosis(corpora: Path, scratch: Path) -> Rows:
    """Each line is a sentence, which a blank line after it tells wordweft."""
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    def read(file: Path) -> str:
        return file.read_text("cp1252", errors="replace")

    files = sorted((corpora / "opinosis" / "topics").iterdir())
    texts = ["\n\n".join(read(file).splitlines()) for file in files]
    golds = [
        list(map(read, sorted((corpora / "opinosis" / "summaries-gold" / f.name.partition(".")[0]).iterdir())))
        for f in files
    ]
    frame = pd.DataFrame(golds).add_prefix("summary").assign(text=texts)
    found = table("evaluate", "summarize", saved(frame, scratch / "opinosis.csv"), "--sentences", SENTENCES)
    yield ["`summarize`", *(f"{100 * value:.1f}" for value in found["value"])]
    tokenizer = SimpleNamespace(to_sentences=str.splitlines, to_words=WORD.findall)
    for name, kind in (("LexRank", LexRankSummarizer), ("TextRank", TextRankSummarizer)):
        peer = kind(Stemmer("english"))
        peer.stop_words = get_stop_words("english")
        own = [" ".join(map(str, peer(PlaintextParser(text, tokenizer).document, SENTENCES))) for text in texts]
        means = [np.mean([rouge(*case, size, "en") for case in zip(own, golds, strict=True)]) for size in (1, 2)]
        yield [f"sumy's {name}", *(f"{100 * value:.1f}" for value in means)]


def topics(corpora: Path, scratch: Path) -> Rows:
    """The peers are asked for as many topics as wordweft finds."""
    texts, found = list(texts_in(corpora / "c50").values()), table("topics", corpora / "c50")
    yield ["`topics`", len(found), f"{coherence(found['words'].str.split(', '), texts).mean():.3f}"]
    settings = {"stop_words": "english", "max_df": 0.5, "max_features": 5000, "token_pattern": r"[^\W\d_]{2,}"}
    peers = {
        "LDA": (CountVectorizer(**settings), LatentDirichletAllocation(len(found), random_state=0)),
        "NMF": (TfidfVectorizer(**settings), NMF(len(found), random_state=0)),
    }
    for name, (vectorizer, model) in peers.items():
        leading = np.argsort(-model.fit(vectorizer.fit_transform(texts)).components_)[:, :10]
        value = coherence(vectorizer.get_feature_names_out()[leading], texts).mean()
        yield [f"scikit-learn's {name}", len(found), f"{value:.3f}"]


TABLES = {
    ("Keywords", "F1 at 10"): {"inspec": inspec},
    ("Summaries", "ROUGE-1", "ROUGE-2"): {"opinosis": opinosis},
    ("Topics", "Number", "NPMI"): {"topics": topics},
}
