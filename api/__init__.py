"""Text analytics on word graphs in Neo4j.

Each command is a function here that returns a DataFrame, and each method a scikit-learn estimator.
They are imported on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analytics.attribution import GraphAttributor as GraphAttributor
    from .analytics.measures.transformer import GraphMeasures as GraphMeasures
    from .database.errors import WordweftError as WordweftError
    from .report.networks import to_subgraph as to_subgraph
    from .verbs.attribute import attribute as attribute
    from .verbs.corpus import drop_corpus as drop_corpus
    from .verbs.corpus import list_corpora as list_corpora
    from .verbs.corpus import show_corpus as show_corpus
    from .verbs.corpus import store as store
    from .verbs.database import database_status as database_status
    from .verbs.database import start_database as start_database
    from .verbs.database import stop_database as stop_database
    from .verbs.demo import demo as demo
    from .verbs.graphs import build_graph as build_graph
    from .verbs.graphs import drop_graph as drop_graph
    from .verbs.graphs import export_graph as export_graph
    from .verbs.graphs import list_graphs as list_graphs
    from .verbs.graphs import read_graphs as read_graphs
    from .verbs.measure import measure as measure
    from .verbs.mining import find_communities as find_communities
    from .verbs.mining import find_patterns as find_patterns
    from .verbs.mining import predict_links as predict_links
    from .verbs.similar import similar as similar

_MODULES = {
    "analytics.attribution": ["GraphAttributor"],
    "analytics.measures.transformer": ["GraphMeasures"],
    "database.errors": ["WordweftError"],
    "report.networks": ["to_subgraph"],
    "verbs.attribute": ["attribute"],
    "verbs.corpus": ["drop_corpus", "list_corpora", "show_corpus", "store"],
    "verbs.database": ["database_status", "start_database", "stop_database"],
    "verbs.demo": ["demo"],
    "verbs.graphs": ["build_graph", "drop_graph", "export_graph", "list_graphs", "read_graphs"],
    "verbs.measure": ["measure"],
    "verbs.mining": ["find_communities", "find_patterns", "predict_links"],
    "verbs.similar": ["similar"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
