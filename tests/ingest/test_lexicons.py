import pytest

from wordweft import WordweftError
from wordweft.ingest import encoders, lexicons
from wordweft.ingest.annotator import graphs_of


@pytest.mark.parametrize(
    "content",
    [
        "naïve,-2\ntop-notch,4\n",
        "word;score\r\nNaïve;-1,5\r\n\r\ntop-notch;3\r\n".encode("cp1252"),
        '"naïve"\t−0.5\n# a comment\ntop-notch\t+1\t\n'.encode("utf-16"),
    ],
)
def test_a_lexicon_is_read_however_it_was_saved(content, folder):
    assert lexicons.read_lexicon(folder({"l.txt": content}) / "l.txt", None) == {"naïve": -0.5, "top-notch": 1}


@pytest.mark.parametrize(("content", "message"), [("good,1\nbad\n", "line 2"), ("good\nbad\n", "no lines with")])
def test_a_word_without_a_number_is_refused(content, message, folder):
    with pytest.raises(WordweftError, match=message):
        lexicons.read_lexicon(folder({"l.txt": content}) / "l.txt", None)


def test_the_spanish_lexicon_reaches_past_its_seeds():
    spanish = lexicons.built_in("es")
    assert spanish["fantástico"] > 0 > spanish["espantoso"]
    assert abs(spanish.get("mesa", 0)) < 0.3


def test_every_language_has_the_emoji():
    assert lexicons.built_in("xx")["😍"] > 0 > lexicons.built_in("xx")[":("]


@pytest.mark.parametrize(
    ("encoder", "language", "texts"),
    [
        ("minilm", "en", ["A dog barks.", "The puppy howled.", "Interest rates fell."]),
        ("spacy", "es", ["perro ladra", "cachorro gato", "impuestos bancos"]),
    ],
)
def test_texts_of_like_meaning_get_like_vectors(encoder, language, texts):
    first, like, unlike = encoders.encode(encoder, graphs_of(texts, language), language)
    assert first @ first == pytest.approx(1, abs=1e-4)
    assert first @ like > first @ unlike + 0.1


def test_a_first_entry_with_an_odd_number_is_not_taken_for_a_header(tmp_path):
    (tmp_path / "own.csv").write_text("word,score\ndreadful,(3)\nfine,1.5e0\n")
    with pytest.raises(WordweftError, match="line 2"):
        lexicons.read_lexicon(tmp_path / "own.csv", None)
