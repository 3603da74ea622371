import re
import textwrap

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from wordweft.ingest.annotator import graphs_of
from wordweft.ingest.models import locate, model_for

PROSE = "\"It's a well-known fact,\" said Mr. Hale -- and he didn't flinch. The office was first to find it..."


def graph(text, language="en"):
    return graphs_of([text], language)[0]


def tokens(graph):
    return [(graph.names[term], graph.tags[term]) for term in graph.walk]


def sentences(graph):
    starts = [*graph.starts[graph.sentence_starts], None]
    return [graph.text[start:end].strip() for start, end in zip(starts, starts[1:], strict=False)]  # noqa: RUF007


@pytest.mark.parametrize(
    "saved",
    [
        textwrap.fill(PROSE, 14),
        textwrap.fill(PROSE, 30, initial_indent="\t", subsequent_indent="    ").replace("\n", "\r\n"),
        "“It’s a well-known fact,” said Mr.\xa0Hale — and he didn’t flinch.  The oﬃce was ﬁrst to find it…",
        "‘It’s a well-known fact,’ said Mr. Hale -- and he didn’t flinch. The of\xadfice was first to find it...",
    ],
)
def test_how_a_text_was_saved_makes_no_terms(saved):
    assert tokens(graph(saved)) == tokens(graph(PROSE))
    assert np.array_equal(graph(saved).sentence_starts, graph(PROSE).sentence_starts)


def test_paragraphs_and_list_items_end_sentences():
    found = sentences(graph('A title\n\n"Who?" he asked. Mr. Hale\nknew:\n- red eggs\n- green ham'))
    assert found == ["A title", '"Who?" he asked.', "Mr. Hale\nknew:", "- red eggs", "- green ham"]


@given(st.text(st.sampled_from([*"ab .!\n\t'\"-—…ﬁ\xad😀é漢`"]) | st.characters(), max_size=60))
def test_any_text_gives_a_consistent_graph(text):
    made = graph(text)
    assert (made.starts < made.ends).all()
    assert (np.diff(made.starts) >= 0).all()
    assert (made.ends <= len(made.text)).all()
    assert all(name.strip() for name in made.names)
    assert made.counts().all()
    assert made.next_edges().times.sum() == max(len(made.walk) - 1, 0)


def test_offsets_point_at_the_words_of_a_long_text(addresses):
    made = graph(addresses("Obama")[0].replace(" ", " \r\n", 500))
    spans = zip(made.walk, made.starts, made.ends, strict=True)
    assert all(made.text[start:end] == made.names[term] for term, start, end in spans if made.names[term].isalpha())


def test_a_language_without_a_model_is_tokenised():
    (made,) = graphs_of(["Сегодня на улице очень холодно. Мы остались дома и читали старые книги."], None)
    assert made.language == "ru"
    assert set(made.pos) == {"X", "PUNCT"}
    assert len(sentences(made)) == 2


def test_a_language_is_detected_and_its_model_fetched():
    (made,) = graphs_of(["Los niños pequeños juegan en el parque todas las tardes."], None)
    assert (made.language, made.pos[:4]) == ("es", ["DET", "NOUN", "ADJ", "VERB"])
    assert (made.chunk_starts[0], made.chunk_ends[0]) == (0, 3)


def test_short_texts_take_their_corpus_language_and_long_ones_keep_their_own(addresses):
    russian = "Сегодня на улице очень холодно, поэтому мы остались дома и читали старые книги. " * 3
    english = addresses("Obama")[0]
    found = graphs_of([english[:900], english[900:1800], "la la", russian], None)
    assert [made.language for made in found] == ["en", "en", "en", "ru"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_tags_are_those_of_spacys_whole_pipeline(addresses, language):
    text = " ".join(re.findall(r"[A-Za-z]+|[.,]", addresses("Reagan")[0][:4000])) + " I can't, y no sé."
    texts = [text, *(" ".join(text.split()[9 * length : 10 * length]) for length in range(1, 10))]
    whole = spacy.load(locate(model_for(language))).pipe(texts)
    assert list(map(tokens, graphs_of(texts, language))) == [[(own.text, own.tag_) for own in doc] for doc in whole]


def test_escapes_read_as_what_they_stand_for():
    typed, escaped = graphs_of(
        ["I’m in, A & B <3 😂", r"I\u2019m in\u002c&nbsp;A &amp;amp; B &lt;3 \ud83d\ude02"], "en"
    )
    assert escaped.fingerprint() == typed.fingerprint()
    assert escaped.text[escaped.starts[-3] : escaped.ends[-3]] == "B"
