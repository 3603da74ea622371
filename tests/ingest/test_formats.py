import io
import json
import subprocess
import sys
import time
import zipfile
from datetime import datetime

import docx
import fpdf
import openpyxl
import pytest

from wordweft import WordweftError
from wordweft.ingest.annotator import graphs_of
from wordweft.ingest.readers import read_path
from wordweft.ingest.records import ReadOptions

TITLE, BODY = "A café", "The first information is well-known & “true”, as it’s plain."
CLEAN = f"{TITLE}\n\n{BODY}"
HTML = (
    "<html><head><title>Site</title><style>p {}</style></head><body><nav>Home</nav><h1>A caf&eacute;</h1><p>The "
    "<b>fir</b>st\n\ninformation<!-- no --> is<br>well-known &amp; “true”, as it’s plain.<script>x()</script>"
)
TEI = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Edited</title></teiHeader><text><body><head>A café'
    '</head><p>The <del>last</del><add>first</add> infor\n<lb break="no"/>mation<note>Editor.</note> is <hi>well</hi>'
    "-known &amp; “true”, as it’s <choice>\n<sic>plain</sic>\n<corr>plane</corr>\n</choice>.</p></body></text></TEI>"
)
GUTENBERG = (
    "The Project Gutenberg eBook of X\n\n*** START OF THE PROJECT GUTENBERG EBOOK X\nOR Y ***\n\nProduced by volunteers"
    f"\n\n{CLEAN}\n\nEnd of Project Gutenberg's X\n\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nLicence"
)


def read(path, skipped=None, **options):
    return list(read_path(path, ReadOptions(**options), lambda why, which: skipped.append((why, which))))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, own in files.items():
            archive.writestr(name, own)
    return content.getvalue()


def as_docx():
    document, space = docx.Document(), docx.oxml.ns.nsdecls("w")
    document.add_heading(TITLE)
    paragraph = document.add_paragraph("The ")._p
    paragraph.append(docx.oxml.parse_xml(f"<w:del {space}><w:r><w:delText>last</w:delText></w:r></w:del>"))
    paragraph.append(docx.oxml.parse_xml(f"<w:ins {space}><w:r><w:t>first</w:t><w:br/></w:r></w:ins>"))
    document.paragraphs[-1].add_run(BODY.removeprefix("The first "))
    document.save(content := io.BytesIO())
    return content.getvalue()


def as_epub():
    items = (
        '<item id="b" href="b%20c.xhtml"/><item id="a" href="a.xhtml"/><item id="n" href="n.xhtml" properties="nav"/>'
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in "nab")
    return zipped(
        {
            "META-INF/container.xml": '<container xmlns="x"><rootfile full-path="o/p.opf"/></container>',
            "o/p.opf": f'<package xmlns="y"><manifest>{items}</manifest><spine>{spine}</spine></package>',
            "o/b c.xhtml": f"<p>{BODY.replace('&', '&amp;')}</p>",
            "o/a.xhtml": f"<html><head><title/></head><body><h1>{TITLE}</h1></body></html>",
            "o/n.xhtml": "<p>Contents</p>",
        }
    )


def as_pdf(*pages):
    pdf = fpdf.FPDF()
    pdf.core_fonts_encoding = "cp1252"
    pdf.set_font("Times")
    for lines in pages:
        pdf.add_page()
        for at, line in enumerate(lines):
            pdf.text(20, 20 + 6 * at, line)
    return bytes(pdf.output())


def as_xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


DOCUMENTS = {
    "a.HTML": lambda: HTML.encode("cp1252"),
    "a.md": lambda: f"---\ntitle: x\n---\n# {TITLE}\n\n{BODY.replace('first', '[**first**](http://a.b)')}",
    "tei.xml": lambda: TEI,
    "other.xml": lambda: f"<a><b>{TITLE}</b><c>{BODY.replace('&', '&amp;').replace('rst', '<i>rst</i>')}</c></a>",
    "gutenberg.txt": lambda: GUTENBERG.replace("\n", "\r\n"),
    "ligature.txt": lambda: CLEAN.replace("fi", "ﬁ").replace("well-", "well-\n"),
    "a.docx": as_docx,
    "a.epub": as_epub,
    "a.pdf": lambda: as_pdf(
        [TITLE, "The first infor-", "mation is well-known &", "1"], ["“true”, as it’s plain.", "2"]
    ),
    "a.zip": lambda: zipped({"all/a.txt": CLEAN.encode("utf-16"), "__MACOSX/all/._a.txt": b"\0"}),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_each_format_gives_the_clean_files_graph(name, folder):
    (record,) = read(folder({name: DOCUMENTS[name]()}) / name)
    found, clean = graphs_of([record.text, CLEAN], "en")
    assert [found.names[term] for term in found.walk] == [clean.names[term] for term in clean.walk]
    assert found.sentence_starts.tolist() == clean.sentence_starts.tolist()


def test_a_page_is_read_in_the_encoding_that_it_declares(folder):
    assert read(folder({"a.html": '<meta charset="iso-8859-7"><p>Καλημέρα'.encode("iso-8859-7")}))[0].text == "Καλημέρα"


def test_a_pdf_loses_its_running_heads_and_keeps_a_compounds_hyphen(folder):
    bodies = [["A well-known fact is well-", "known."], ["Second."], ["Third."]]
    (record,) = read(folder({"a.pdf": as_pdf(*([f"Journal, {n}", *own] for n, own in enumerate(bodies)))}))
    assert record.text.split() == ["A", "well-known", "fact", "is", "well-known.", "Second.", "Third."]


ROWS = [{"id": "123456789012345678", "text": "NA", "stars": "5"}, {"id": "2", "text": "null", "day": "2024-02-01"}]
SHEET = [
    ["Reviews"],
    [],
    ["id", "Text", "stars", "day"],
    [ROWS[0]["id"], "NA", 5.0],
    [],
    [2, "null", None, datetime(2024, 2, 1)],
]
TYPED = [{"id": 123456789012345678, "text": "NA", "stars": 5, "day": None}, ROWS[1]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.xlsx", lambda: as_xlsx(Data=SHEET)),
        ("t.json", lambda: json.dumps(TYPED, indent=1).encode("utf-16")),
        ("t.json", lambda: json.dumps({"count": 2, "reviews": TYPED})),
        ("t.JSONL", lambda: "\r\n\r\n".join(map(json.dumps, TYPED))),
    ],
)
def test_each_table_gives_its_cells_as_typed(name, content, folder):
    found = read(folder({name: content()}) / name)
    assert [(own.name, {**own.columns, "text": own.text}) for own in found] == [(row["id"], row) for row in ROWS]


def test_every_sheet_is_read_or_named(folder):
    skipped, book = [], as_xlsx(A=[["text"], ["one"]], Notes=[["Read me"]], B=[["text"], ["two"]])
    assert [(own.name, own.text) for own in read(folder({"t.xlsx": book}), skipped)] == [("A:1", "one"), ("B:1", "two")]
    assert skipped == [("with no column called text", "t.xlsx, sheet Notes")]


def test_archives_are_folders_and_write_nothing(folder, tmp_path):
    inner = zipped({"emma.txt": "Emma", "../../escape.txt": "Out"})
    found = read(folder({"all.zip": zipped({"all/Austen.zip": inner, "all/Brontë/jane.md": "Jane"})}) / "all.zip")
    assert [(own.columns["label"], own.text) for own in found] == [
        ("Austen", "Out"),
        ("Austen", "Emma"),
        ("Brontë", "Jane"),
    ]
    assert [path.name for path in tmp_path.rglob("*.*")] == ["all.zip"]


def test_a_scan_and_empty_files_are_named(folder):
    skipped = []
    assert len(read(folder({"a.txt": "A", "scan.pdf": as_pdf([]), "e.docx": b"", "e.csv": "\n"}), skipped)) == 1
    assert dict(map(reversed, skipped)).keys() == {"scan.pdf", "e.docx", "e.csv"}
    assert "OCR" in dict(map(reversed, skipped))["scan.pdf"]


@pytest.mark.parametrize("suffix", ["docx", "pdf", "epub", "xml", "xlsx", "json", "zip"])
def test_a_damaged_file_stops_the_command_by_name(suffix, folder):
    with pytest.raises(WordweftError, match=f"broken.{suffix}"):
        read(folder({"a.txt": "A", f"broken.{suffix}": "{<not what it says"}))


def test_an_id_that_excel_has_rounded_is_refused(folder):
    with pytest.raises(WordweftError, match="rounded the id"):
        read(folder({"t.xlsx": as_xlsx(A=[["id", "text"], [1.234567890123456e17, "Hi"]])}))


def test_xml_reads_nothing_outside_itself(folder):
    secret = folder({"secret.txt": "SECRET"}, "outside") / "secret.txt"
    with pytest.raises(WordweftError, match=r"a\.xml"):
        read(folder({"a.xml": f'<!DOCTYPE a [<!ENTITY x SYSTEM "{secret.as_uri()}">]><a>&x;</a>'}))


def claiming(name, size):
    """An archive that says that its member is so large."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, "a")
        archive.filelist[0].file_size = size
    return content.getvalue()


CAPPED = """
import resource, sys
from pathlib import Path
from wordweft.ingest.readers import ReadOptions, WordweftError, read_path
resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        list(read_path(path, ReadOptions(), print))
    except WordweftError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The memory cap is Linux's")
def test_input_past_each_limit_is_refused_quickly_under_a_memory_cap(folder):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    cases = {
        "1.txt": ("", "larger than 80 MB"),
        "2.csv": ("", "larger than 1,000 MB"),
        "3.zip": (claiming("a.txt", 5 * 10**9), "unpacks to more than 4,000 MB"),
        "4.docx": (claiming("word/document.xml", 10**8), "unpacks to more than 80 MB"),
        "5.zip": (zipped({"a.zip": zipped({"b.zip": zipped({"c.txt": "C"})})}), "more than one other archive"),
        "6.json": ("[" * 100_000, "nested too deeply"),
        "7.xml": ("<a>" * 300 + "</a>" * 300, "depth"),
        "8.xml": (f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><a>&e10;</a>', "amplification"),
        "9.html": ("<div>" * 200_000 + "a", "nested"),
    }
    files = folder({name: content for name, (content, _) in cases.items()})
    for name in ("1.txt", "2.csv"):
        with (files / name).open("wb") as file:
            file.truncate(2 * 10**9)
    begun = time.monotonic()
    said = subprocess.run([sys.executable, "-c", CAPPED, files], capture_output=True, text=True, timeout=60, check=True)
    for line, (name, (_, cause)) in zip(said.stdout.splitlines(), cases.items(), strict=True):
        assert name in line
        assert cause in line
    assert time.monotonic() - begun < 30
