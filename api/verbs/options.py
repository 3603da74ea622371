"""The keyword arguments that verbs share."""

from collections.abc import Mapping, Sequence
from typing import TypedDict


class Reading(TypedDict, total=False):
    """How sources are read, and into which Neo4j."""

    text_column: str | None
    label_column: str | None
    encoding: str | None
    language: str | None
    uri: str | None


class Analysis(Reading, total=False):
    """`where` keeps the documents whose columns have these values: `{"year": 1790}` or `["year=1790"]`."""

    where: Mapping[str, object] | Sequence[str] | None
    seed: int
