"""HTML, Markdown and XML as running text, with a blank line between paragraphs."""

import re
from collections.abc import Iterator
from typing import Any

from ..decoding import TEXT_BYTES, read_text
from ..files import File

PARAGRAPH, LINE = "\u2029", "\u2028"
HTML_BLOCKS = (
    "address, article, aside, blockquote, caption, dd, div, dt, figcaption, footer, h1, h2, h3, h4, h5, h6, header, "
    "hr, li, p, pre, section, summary, td, th"
)
HTML_UNREAD = "script, style, noscript, template, nav, svg, del, rt, [hidden], .pagenum, [role=doc-noteref]"
# XHTML can close these in their opening tags. In HTML they would swallow the rest of the page.
SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>")
NESTING = "(?:blockquote|div|section|table|[dou]l)\\b"
OPENING, CLOSING = re.compile(f"<{NESTING}", re.IGNORECASE), re.compile(f"</{NESTING}", re.IGNORECASE)
MOST_UNCLOSED = 5000
FRONT_MATTER = re.compile(r"\A---\s*\n(?=\w+\s*:).*?\n(?:---|\.\.\.)\s*\n", re.DOTALL)
TEI_BLOCKS = {"ab", "cell", "closer", "div", "head", "item", "lg", "opener", "p", "sp", "speaker", "stage", "trailer"}
# What an editor adds, or the author struck out.
TEI_UNREAD = {"teiHeader", "note", "del", "fw", "rdg", "figDesc", "desc", "front", "back", "facsimile", "standOff"}
TEI_EDITED = {"corr", "reg", "expan"}


def from_html(file: File, encoding: str | None) -> str:
    return html_text(read_text(file, encoding, declares=True))


def from_markdown(file: File, encoding: str | None) -> str:
    from markdown_it import MarkdownIt

    return html_text(MarkdownIt().enable("table").render(FRONT_MATTER.sub("", read_text(file, encoding), count=1)))


def html_text(html: str, unread: str = HTML_UNREAD) -> str:
    from selectolax.lexbor import LexborHTMLParser

    # The parser's time grows with the square of the depth.
    if len(OPENING.findall(html)) - len(CLOSING.findall(html)) > MOST_UNCLOSED:
        raise RecursionError
    page = LexborHTMLParser(SELF_CLOSED.sub("", html))
    for node in reversed(page.css(unread)):
        node.decompose(recursive=False)
    for node in page.css(HTML_BLOCKS):
        node.insert_before(PARAGRAPH)
        node.insert_after(PARAGRAPH)
    for node in page.css("br"):
        node.insert_after(LINE)
    body = page.css("main") or page.css("body")
    return _paragraphs(PARAGRAPH.join(own.text() for own in body))


def xml_root(content: bytes, encoding: str | None = None) -> Any:
    """libxml2 refuses nesting past 256 and entities that swell. Nothing outside the file is read."""
    from lxml import etree

    parser = etree.XMLParser(encoding=encoding, resolve_entities="internal", remove_comments=True, remove_pis=True)
    return etree.fromstring(content.lstrip(b" \t\r\n"), parser)


def from_xml(file: File, encoding: str | None) -> str:
    """TEI's text proper, the posts in a PAN author's file, or else all the text that there is."""
    root = xml_root(file.read(TEXT_BYTES), encoding)
    if root.tag == "author" and (posts := list(root.iter("document"))):
        return "\n\n".join("".join(post.itertext()).strip() for post in posts)
    text = "".join(_pieces(root, _local(root) in ("TEI", "TEI.2", "teiCorpus")))
    return _paragraphs(re.sub(r"\s*\0\s*", "", text))


def _pieces(element: Any, tei: bool) -> Iterator[str]:
    name, parent = _local(element), element.getparent()
    if tei and (name in TEI_UNREAD or (name in TEI_EDITED and _local(parent) == "choice")):
        return
    if tei and name in ("l", "lb", "pb", "cb") and element.get("break") == "no":
        yield "\0"
        return
    # Outside TEI, an element is a paragraph unless it stands amid text.
    amid = "" if tei or parent is None else (parent.text or "") + (element.tail or "")
    mark = PARAGRAPH if name in TEI_BLOCKS or not (tei or amid.strip()) else LINE * (name in ("l", "lb", "pb", "br"))
    inside = not (tei and name in ("choice", "app", "subst"))
    yield mark + (element.text or "") * inside
    for child in element:
        yield from _pieces(child, tei)
        yield (child.tail or "") * inside
    yield mark if name not in ("l", "lb", "pb", "br") else ""


def _local(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _paragraphs(text: str) -> str:
    lines = ([" ".join(line.split()) for line in own.split(LINE)] for own in text.split(PARAGRAPH))
    return "\n\n".join(filter(None, ("\n".join(own).strip() for own in lines)))
