"""Looking at a corpus in Neo4j Browser or Bloom."""

import logging
import os
import shlex
import webbrowser
from collections import Counter
from pathlib import Path
from typing import Unpack
from urllib.parse import quote, urlencode, urlsplit

import pandas as pd

from ..cypher import corpora
from ..cypher.browser import saved_queries
from ..database import server
from ..database.connection import Connection
from ..database.errors import WordweftError
from ..database.wording import some
from ..ingest.records import clean
from ..report import browsing
from .options import File, Reading, check_files, one_of
from .selection import Selection
from .workspace import Source, Workspace, workspace

log = logging.getLogger(__name__)

HTTP_PORT = 7474


def browse(
    source: Source | None = None,
    *,
    show: str = "text",
    document: str | None = None,
    word: str | None = None,
    export: File | None = None,
    bloom: File | None = None,
    open: bool = True,
    **options: Unpack[Reading],
) -> pd.DataFrame:
    """Open Neo4j Browser with the saved query `show`, on a source or else on the largest corpus.

    A row for each saved query, with its `address`. `export` names a folder for the queries and the style sheet, and
    `bloom` a file for a perspective. With either, no browser is opened.
    """
    queries = saved_queries()
    shown = queries[one_of(show, queries, "saved query")]
    check_files(export, bloom)
    looking = not (export or bloom)
    with workspace(options, Reading) as space:
        selection = _chosen(space, source)
        values = {"corpus": selection.corpus.name, **_subject(selection, document, word)}
        empty = looking and not space.connection.run(shown.cypher, **values)
        start, signing_in = _browser(space.connection)
    table = pd.DataFrame(
        (own.name, own.question, f"{start}&{urlencode({'cmd': 'edit', 'arg': own.filled(values)}, quote_via=quote)}")
        for own in queries.values()
    ).set_axis(["query", "shows", "address"], axis=1)
    if export:
        Path(export).mkdir(exist_ok=True)
        (Path(export) / "wordweft.grass").write_text(browsing.style_sheet(), encoding="utf-8")
        for own in queries.values():
            (Path(export) / f"{own.name}.cypher").write_text(own.filled(values) + "\n", encoding="utf-8")
        log.info("Wrote the queries and the style sheet into %s. Drop them onto Neo4j Browser.", export)
    if bloom:
        Path(bloom).write_text(browsing.perspective(selection.corpus.name, queries.values()), encoding="utf-8")
        log.info("Wrote %s. Import it in Bloom's perspective gallery.", bloom)
    if looking:
        if empty:
            cure = shown.needs.replace("CORPUS", shlex.quote(selection.title))
            log.warning("This query finds nothing yet. %s", f"First run: {cure}" if cure else "Try another --word.")
        address = table.set_index("query")["address"][shown.name]
        opened = open and webbrowser.open(address)
        log.warning("%s\n%s", "Opened Neo4j Browser." if opened else f"Open this address: {address}", signing_in)
    return table


def _chosen(space: Workspace, source: Source | None) -> Selection:
    if isinstance(source, pd.DataFrame):
        raise WordweftError("A DataFrame is not kept. First store(frame, corpus='NAME'), and browse that.")
    if source is not None:
        return space.select(source)[0]
    if not (stored := [row for row in corpora.sizes(space.connection) if row["documents"]]):
        raise WordweftError("Nothing is stored yet. Name a file or a folder to browse.")
    name = max(stored, key=lambda row: row["tokens"])["corpus"]
    log.info("Showing the largest corpus, %s.", name)
    return space.stored(corpora.find(space.connection, name)[0], name)


def _subject(selection: Selection, document: str | None, word: str | None) -> dict[str, str]:
    """By default the first document, and its commonest noun."""
    if document is not None and document not in selection.names:
        raise WordweftError(f"{selection.title} has no document {document!r}. It has: {some(selection.names)}.")
    place = 0 if document is None else selection.names.index(document)
    (text,) = selection.at([place]).graphs()
    nouns = Counter(text.names[term] for term in text.walk.tolist() if text.pos[term] == "NOUN" and not text.stop[term])
    return {"document": selection.names[place], "word": clean(word or max(nouns, key=nouns.__getitem__, default=""))}


def _browser(connection: Connection) -> tuple[str, str]:
    """Browser's address, with the server to connect to, and how to sign in."""
    local, parts = server.status(), urlsplit(connection.address)
    if local and local.uri == connection.address:
        page, user = local.browser, server.USERNAME
        password = f"the password in the file {local.password_file}"
    else:
        # Neo4j hosts a Browser for servers with encryption, such as Aura's.
        page = "https://browser.neo4j.io/" if "+s" in parts.scheme else f"http://{parts.hostname}:{HTTP_PORT}/browser/"
        user, password = os.environ.get("NEO4J_USERNAME", server.USERNAME), "your password"
    dbms = {
        "dbms": f"{parts.scheme}://{user}@{parts.netloc}",
        **({"db": connection.database} if connection.database else {}),
    }
    return f"{page}?{urlencode(dbms)}", f"Sign in as {user} with {password}, then run the query in the editor."
