"""Text analytics on word graphs in Neo4j.

Each command is a function here that returns a DataFrame, and each method a scikit-learn estimator.
They are imported on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analytics.attribution import GraphAttributor as GraphAttributor
    from .database.errors import WordweftError as WordweftError
    from .verbs.attribute import attribute as attribute
    from .verbs.corpus import drop_corpus as drop_corpus
    from .verbs.corpus import list_corpora as list_corpora
    from .verbs.corpus import show_corpus as show_corpus
    from .verbs.corpus import store as store
    from .verbs.database import database_status as database_status
    from .verbs.database import start_database as start_database
    from .verbs.database import stop_database as stop_database
    from .verbs.demo import demo as demo

_MODULES = {
    "analytics.attribution": ["GraphAttributor"],
    "database.errors": ["WordweftError"],
    "verbs.attribute": ["attribute"],
    "verbs.corpus": ["drop_corpus", "list_corpora", "show_corpus", "store"],
    "verbs.database": ["database_status", "start_database", "stop_database"],
    "verbs.demo": ["demo"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
