"""Files for Neo4j's own viewers: a style sheet for Browser, and a perspective for Bloom."""

import json
import time
import uuid
from collections.abc import Iterable
from typing import Any

from ..cypher.browser import PARAMETER, Saved
from ..database.configuration import browser_style

# The version of the public exports whose shape is followed.
BLOOM_VERSION = "1.4.1"
PROPERTIES = {
    "WeftCorpus": {"name": "string"},
    "WeftDocument": {"name": "string", "label": "string", "author": "string"},
    "WeftText": {"language": "string", "tokens": "bigint"},
    "WeftTerm": {"name": "string", "pos": "string", "count": "bigint"},
    "WeftGraph": {"name": "string", "vertices": "bigint", "edges": "bigint"},
    "WeftWord": {"name": "string", "count": "bigint", "pagerank": "number", "community": "bigint"},
    "WeftAnswer": {"name": "string", "task": "string"},
}
# The property that sizes a category's nodes, and the value that gives the largest.
SIZED = {"WeftWord": ("pagerank", 0.02), "WeftTerm": ("count", 20)}
TYPES = (
    "HAS",
    "READS",
    "CONTAINS",
    "NEXT",
    "CHUNK",
    "SENTENCE",
    "NEAR",
    "PREDICTED",
    "USED_IN",
    "FROM",
    "GOT",
    "SIMILAR",
)
SUGGESTED = {"document": "WeftDocument", "word": "WeftWord"}


def style_sheet() -> str:
    rules = (
        (selector, "".join(f"  {name}: {_css(name, value)};\n" for name, value in own.items()))
        for selector, own in browser_style().items()
    )
    return "".join(f"{selector} {{\n{body}}}\n" for selector, body in rules)


def perspective(corpus: str, queries: Iterable[Saved]) -> str:
    now, style = int(1000 * time.time()), browser_style()
    stamps = {"createdAt": now, "lastEditedAt": now}
    other = {"id": 0, "name": "Other", "color": "#6B6B6B", "size": 1, "icon": "no-icon", "labels": [], "properties": []}
    categories = [
        other | _category(label) | {"id": at, "color": style[f"node.{label}"]["color"], **stamps}
        for at, label in enumerate(PROPERTIES, 1)
    ]
    whole = {
        "name": f"wordweft: {corpus}",
        "id": str(uuid.uuid4()),
        "categories": [own | {"caption": [""]} for own in (other, *categories)],
        "relationshipTypes": [{"id": name, "name": name, "properties": []} for name in TYPES],
        "palette": {"colors": [own["color"] for own in categories], "currentIndex": 0},
        "templates": [_phrase(corpus, saved, now + at) for at, saved in enumerate(queries)],
        "hiddenRelationshipTypes": [],
        "hiddenCategories": [],
        "hideUncategorisedData": False,
        "parentPerspectiveId": None,
        "version": BLOOM_VERSION,
    }
    return json.dumps(whole | stamps, indent=1) + "\n"


def _css(name: str, value: str) -> str:
    return f"'{value}'" if name == "caption" else value


def _category(label: str) -> dict[str, Any]:
    properties = [
        {"name": name, "exclude": False, "isCaption": at == 0, "dataType": kind}
        for at, (name, kind) in enumerate(PROPERTIES[label].items())
    ]
    rules = []
    if label in SIZED:
        name, most = SIZED[label]
        sizes = {"minSize": 0.5, "maxSize": 4, "minSizeValue": 0, "maxSizeValue": most, "applySize": True}
        basis = f"{PROPERTIES[label][name]}_{name}"
        rules = [{"id": f"rule:{label}", "type": "range", "basedOn": basis, "applyColor": False, **sizes}]
    return {"name": label.removeprefix("Weft"), "labels": [label], "properties": properties, "styleRules": rules}


def _phrase(corpus: str, saved: Saved, stamp: int) -> dict[str, Any]:
    parameters = [
        {"name": f"${name}", "dataType": "String", "suggestionLabel": SUGGESTED[name], "suggestionProp": "name"}
        | {"suggestionBoolean": False, "collapsed": False, "cypher": None}
        for name in PARAMETER.findall(saved.question)
    ]
    code = "\n".join(line for line in saved.filled({"corpus": corpus}).splitlines() if not line.startswith("//"))
    named = {"name": saved.name, "id": f"tmpl:{stamp}", "createdAt": stamp, "text": saved.question}
    return named | {"cypher": code, "params": parameters, "isUpdateQuery": None, "hasCypherErrors": False}
