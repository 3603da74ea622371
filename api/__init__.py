"""Text analytics on word graphs in Neo4j.

Each command is a function here that returns a DataFrame, and each method a scikit-learn estimator.
They are imported on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analytics.attribution import GraphAttributor as GraphAttributor
    from .analytics.clustering import StyleClusterer as StyleClusterer
    from .analytics.content.clusters import TopicClusterer as TopicClusterer
    from .analytics.labelling.classifier import GraphClassifier as GraphClassifier
    from .analytics.labelling.evolution import EvolvedStack as EvolvedStack
    from .analytics.labelling.quantifier import GraphQuantifier as GraphQuantifier
    from .analytics.measures.transformer import GraphMeasures as GraphMeasures
    from .analytics.methods.central import CentralFeatures as CentralFeatures
    from .analytics.methods.central import ClassCentralities as ClassCentralities
    from .analytics.methods.decision_table import DecisionTable as DecisionTable
    from .analytics.methods.delta import CosineDelta as CosineDelta
    from .analytics.methods.delta import Delta as Delta
    from .analytics.methods.lexical import LexicalSyntactic as LexicalSyntactic
    from .analytics.methods.linked import BothLinkDice as BothLinkDice
    from .analytics.methods.linked import ClassDice as ClassDice
    from .analytics.methods.linked import ClassLinkDice as ClassLinkDice
    from .analytics.methods.network import NetworkFeatures as NetworkFeatures
    from .analytics.methods.patterns import StarSubdue as StarSubdue
    from .analytics.methods.patterns import StemSubdue as StemSubdue
    from .analytics.profiling import GraphProfiler as GraphProfiler
    from .analytics.saving import load_model as load_model
    from .analytics.saving import save_model as save_model
    from .analytics.verification.impostors import GraphVerifier as GraphVerifier
    from .analytics.verification.impostors import SignalVerifier as SignalVerifier
    from .analytics.verification.papers import CentralVerifier as CentralVerifier
    from .analytics.verification.papers import DiceVerifier as DiceVerifier
    from .analytics.verification.papers import MergedDiceVerifier as MergedDiceVerifier
    from .analytics.verification.papers import SubgraphDiceVerifier as SubgraphDiceVerifier
    from .database.errors import WordweftError as WordweftError
    from .report.networks import to_subgraph as to_subgraph
    from .verbs.attribute import attribute as attribute
    from .verbs.backups import backup_database as backup_database
    from .verbs.backups import compact_database as compact_database
    from .verbs.backups import restore_database as restore_database
    from .verbs.browse import browse as browse
    from .verbs.classify import classify as classify
    from .verbs.classify import quantify as quantify
    from .verbs.cluster import cluster as cluster
    from .verbs.cluster import contrast as contrast
    from .verbs.content import keywords as keywords
    from .verbs.content import summarize as summarize
    from .verbs.content import topics as topics
    from .verbs.corpus import drop_corpus as drop_corpus
    from .verbs.corpus import export_corpus as export_corpus
    from .verbs.corpus import list_corpora as list_corpora
    from .verbs.corpus import show_corpus as show_corpus
    from .verbs.corpus import store as store
    from .verbs.database import check_database as check_database
    from .verbs.database import database_status as database_status
    from .verbs.database import destroy_database as destroy_database
    from .verbs.database import start_database as start_database
    from .verbs.database import stop_database as stop_database
    from .verbs.demo import demo as demo
    from .verbs.evaluate import evaluate as evaluate
    from .verbs.fetch import fetch as fetch
    from .verbs.graphs import build_graph as build_graph
    from .verbs.graphs import drop_graph as drop_graph
    from .verbs.graphs import export_graph as export_graph
    from .verbs.graphs import list_graphs as list_graphs
    from .verbs.graphs import read_graphs as read_graphs
    from .verbs.measure import measure as measure
    from .verbs.mining import find_communities as find_communities
    from .verbs.mining import find_patterns as find_patterns
    from .verbs.mining import predict_links as predict_links
    from .verbs.profile import profile as profile
    from .verbs.sentiment import sentiment as sentiment
    from .verbs.similar import similar as similar
    from .verbs.verify import verify as verify
    from .verbs.watching import watch as watch

_MODULES = {
    "analytics.attribution": ["GraphAttributor"],
    "analytics.clustering": ["StyleClusterer"],
    "analytics.content.clusters": ["TopicClusterer"],
    "analytics.labelling.classifier": ["GraphClassifier"],
    "analytics.labelling.evolution": ["EvolvedStack"],
    "analytics.labelling.quantifier": ["GraphQuantifier"],
    "analytics.measures.transformer": ["GraphMeasures"],
    "analytics.methods.central": ["CentralFeatures", "ClassCentralities"],
    "analytics.methods.decision_table": ["DecisionTable"],
    "analytics.methods.delta": ["CosineDelta", "Delta"],
    "analytics.methods.lexical": ["LexicalSyntactic"],
    "analytics.methods.linked": ["BothLinkDice", "ClassDice", "ClassLinkDice"],
    "analytics.methods.network": ["NetworkFeatures"],
    "analytics.methods.patterns": ["StarSubdue", "StemSubdue"],
    "analytics.profiling": ["GraphProfiler"],
    "analytics.saving": ["load_model", "save_model"],
    "analytics.verification.impostors": ["GraphVerifier", "SignalVerifier"],
    "analytics.verification.papers": ["CentralVerifier", "DiceVerifier", "MergedDiceVerifier", "SubgraphDiceVerifier"],
    "database.errors": ["WordweftError"],
    "report.networks": ["to_subgraph"],
    "verbs.attribute": ["attribute"],
    "verbs.browse": ["browse"],
    "verbs.classify": ["classify", "quantify"],
    "verbs.cluster": ["cluster", "contrast"],
    "verbs.backups": ["backup_database", "compact_database", "restore_database"],
    "verbs.watching": ["watch"],
    "verbs.fetch": ["fetch"],
    "verbs.content": ["keywords", "summarize", "topics"],
    "verbs.corpus": ["drop_corpus", "export_corpus", "list_corpora", "show_corpus", "store"],
    "verbs.database": ["check_database", "database_status", "destroy_database", "start_database", "stop_database"],
    "verbs.demo": ["demo"],
    "verbs.evaluate": ["evaluate"],
    "verbs.graphs": ["build_graph", "drop_graph", "export_graph", "list_graphs", "read_graphs"],
    "verbs.measure": ["measure"],
    "verbs.mining": ["find_communities", "find_patterns", "predict_links"],
    "verbs.profile": ["profile"],
    "verbs.sentiment": ["sentiment"],
    "verbs.similar": ["similar"],
    "verbs.verify": ["verify"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
