import unicodedata

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft import WordweftError
from wordweft.ingest import records
from wordweft.ingest.decoding import read_text
from wordweft.ingest.readers import read_frame, read_path
from wordweft.ingest.records import ReadOptions

TEXT = "Café “Müller” — it’s 5€.\nSecond line."
ROWS = [("1", "Yes, it is", {"author": "Ann"}), ("2", 'She said "no"', {"author": "NA"})]


def read(path, skipped=None, **options):
    found = read_path(path, ReadOptions(**options), lambda why, which: skipped.append(which))
    return [(record.name, record.text, record.columns) for record in found]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
)
def test_a_text_reads_the_same_however_it_was_saved(folder, saved):
    assert read(folder({"a.TXT": saved})) == [("a.TXT", TEXT, {})]


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]), min_size=1), st.sampled_from(["utf-8", "utf-16"]))
def test_any_unicode_is_decoded(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a", None) == text


@given(st.lists(st.sampled_from(["naïve", "é", "“so”", "£5", "plain", "it’s", "…", "señor", "Ärger"]), min_size=1))
def test_windows_1252_is_decoded(tmp_path, words):
    (tmp_path / "a").write_bytes(" ".join(words).encode("cp1252"))
    assert read_text(tmp_path / "a", None) == " ".join(words)


@pytest.mark.parametrize(
    ("encoding", "text"), [("koi8-r", "Война и мир"), ("latin-1", "Ã©"), ("Shift_JIS", "吾輩は猫"), ("latin2", "Łódź")]
)
def test_a_named_encoding_is_used(folder, encoding, text):
    assert read(folder({"a.txt": text.encode(encoding)}), encoding=encoding)[0][1] == text


@pytest.mark.parametrize(("content", "cause"), [(b"PK\x03\x81\x8d", "is not text"), (b"a\x00b", "holds NUL bytes")])
def test_a_binary_file_is_refused_by_name(folder, content, cause):
    with pytest.raises(WordweftError, match=f"a.txt {cause}"):
        read(folder({"a.txt": content}))


def test_a_text_past_the_limit_is_refused(folder):
    with pytest.raises(WordweftError, match="Split it"):
        read(folder({"a.txt": "a" * (records.MAX_CHARACTERS + 1)}))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", 'text,author\n"Yes, it is",Ann\n"She said ""no""",NA\n'),
        ("t.csv", '\ufeffText;author\r\nYes, it is;Ann \r\n;\r\n"She said ""no""";NA'),
        ("t.csv", 'Export of May\n\nauthor, text\nAnn, "Yes, it is"\n\nNA, "She said ""no"""\n'),
        ("t.tsv", 'text\tauthor\nYes, it is\tAnn\t\nShe said "no"\tNA\n'),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(folder, name, content):
    assert read(folder({name: content}) / name) == ROWS


def test_a_stray_quote_in_a_tsv_swallows_no_rows(folder):
    found = read(folder({"t.tsv": 'id\ttext\n007\t"Opens\n123456789012345678\tcloses"\n'}))
    assert [row[:2] for row in found] == [("007", '"Opens'), ("123456789012345678", 'closes"')]


def test_a_table_without_a_header_has_numbered_columns(folder):
    assert read(folder({"t.csv": "Ann,Hello\n"}), text_column="2") == [("1", "Hello", {"1": "Ann"})]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("body,author\nHi,Ann\n", "no column called 'text'"),
        ("text,author\nYes, it is,Ann\n", "line 2: 3 cells"),
        ('text,author\n"Open,Ann\nNext,Bob\n', "line 2: a quotation mark"),
        ("text,a,a\nHi,1,2\n", "two columns called 'a'"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(folder, content, cause):
    with pytest.raises(WordweftError, match=cause):
        read(folder({"t.csv": content}))


@pytest.mark.parametrize(
    ("file", "columns"),
    [
        ("Austen/emma.txt", {"label": "Austen"}),
        ("train/Austen/Emma/1.txt", {"label": "Austen", "work": "Emma"}),
        ("Austen_Emma.txt", {"label": "Austen"}),
        ("jane_austen_-_emma.txt", {"label": "jane_austen"}),
        ("email_001.txt", {}),
        ("2019_report.txt", {}),
        ("unknown/1.txt", {}),
    ],
)
def test_labels_come_from_names_that_can_be_meant(folder, file, columns):
    assert read(folder({file: "Words"})) == [(file, "Words", columns)]


def test_a_metadata_table_gives_files_their_columns(folder):
    files = {"a.txt": "A", "b.txt": "B", "metadata.csv": "filename,author,year\na.txt,Ann,1801\nb,Bob,\nc,Cy,1\n"}
    skipped = []
    assert [row[2] for row in read(folder(files), skipped)] == [{"author": "Ann", "year": "1801"}, {"author": "Bob"}]
    assert skipped == ["c"]


def test_no_file_vanishes_quietly_but_the_systems_own(folder):
    skipped = []
    files = {"a.txt": "A", "empty.txt": " \n", "b.xyz": "B", ".DS_Store": b"\x00", "._a.txt": b"\x00"}
    assert len(read(folder(files), skipped)) == 1
    assert sorted(skipped) == ["b.xyz", "empty.txt"]


def test_whole_numbers_beside_a_blank_stay_whole():
    frame = pd.DataFrame({"text": ["a", "b"], "stars": [5, None]})
    assert [record.columns for record in read_frame(frame, ReadOptions(), print)] == [{"stars": "5"}, {}]
