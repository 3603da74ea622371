"""A search over text models, whose best are stacked by genetic programming (INGEOTEC at TASS 2018)."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...cypher.textgraph import TextGraph
from ...ingest.lexicons import Lexicon
from ..arrays import Floats, Indexes, ratio
from ..holdout import dealt_folds
from ..inputs import usual_language
from ..methods.classifier import TextClassifier
from .members import Polarity, PostViews, usual_members
from .posts import copies

# The edges of each graph model as views. A co-occurrence graph has those of every skip within its window.
GRAPHS = {"none": [], "star": ["word-tag"], "enriched": ["word-word", "chunks", "sentences"]}
WINDOWS = ["word-word", "skip-1", "skip-2", "skip-3"]
MOST_TRIALS, MOST_SEARCHED, KEPT_MODELS = 60, 3000, 3
POPULATION, GENERATIONS = 300, 10
FUNCTIONS = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "max": np.maximum, "min": np.minimum}

# In prefix order: a function's name, an input's number, or a constant.
Program = list[str | int | float]


class EvolvedStack(TextClassifier):
    """For each class, an evolved formula over the scores of the best text models, a lexicon and sentence vectors.

    The search ends after `budget` seconds, or 60 trials.
    """

    def __init__(
        self,
        budget: float = 60,
        encoder: str | None = None,
        lexicon: Lexicon | None = None,
        language: str | None = None,
        seed: int = 0,
    ) -> None:
        self.budget = budget
        self.encoder = encoder
        self.lexicon = lexicon
        self.language = language
        self.seed = seed

    def crossed(self, graphs: Sequence[TextGraph], classes: Indexes, folds: Indexes) -> Floats:
        """Only the inputs are held out. The formulas are too short to fit them much better than new ones."""
        _, *others = usual_members(usual_language(graphs), self.encoder, self.lexicon)
        self.members_, held = [*self._search(graphs, classes), *others], folds >= 0
        inputs = np.hstack([member.crossed(graphs, classes, folds) for member in self.members_])
        if not held.any():
            inputs, held = np.hstack([member.scores(graphs) for member in self.members_]), ~held
        self.mean_, self.scale_ = inputs[held].mean(axis=0), ratio(1, inputs[held].std(axis=0))
        standard = (inputs - self.mean_) * self.scale_
        self.programs_ = [self._evolve(standard[held], classes[held] == own) for own in range(classes.max() + 1)]
        return np.where(folds[:, None] >= 0, self._computed(standard), np.nan)

    def scores(self, graphs: Sequence[TextGraph]) -> Floats:
        inputs = np.hstack([member.scores(graphs) for member in self.members_])
        return self._computed((inputs - self.mean_) * self.scale_)

    def formulas(self, labels: Sequence[str]) -> str:
        """The text models, and each label's formula over standardised scores."""
        lines, names = [], []
        for number, member in enumerate(self.members_, 1):
            if isinstance(member, PostViews):
                lines.append(f"model{number}: {' '.join(repr(member).split())}")
            name = {PostViews: f"model{number}", Polarity: "lexicon"}.get(type(member), "vectors")
            names += [f"{name}[{own}]" for own in (Polarity.SUMMARIES if name == "lexicon" else labels)]
        spelled = {name: lambda a, b, name=name: f"{name}({a}, {b})" for name in FUNCTIONS}
        for label, program in zip(labels, self.programs_, strict=True):
            lines.append(f"{label} = {_value(iter(program), names, spelled)}")
        return "\n".join(lines)

    def _computed(self, standard: Floats) -> Floats:
        return np.column_stack(
            [_value(iter(own), standard.T, FUNCTIONS) + 0 * standard[:, 0] for own in self.programs_]
        )

    def _search(self, graphs: Sequence[TextGraph], classes: Indexes) -> list[PostViews]:
        import optuna

        sample = np.random.default_rng(self.seed).permutation(len(graphs))[:MOST_SEARCHED]
        graphs, classes = [graphs[at] for at in sample], classes[sample]
        folds, targets = dealt_folds(classes, copies(graphs), 3, self.seed), np.eye(classes.max() + 1)[classes]
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        study, end = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=self.seed)), time.time() + self.budget
        tried: dict[str, tuple[float, PostViews]] = {}
        while not tried or (len(study.trials) < MOST_TRIALS and time.time() < end):
            model = _suggested(trial := study.ask())
            if (key := str(model.get_params())) not in tried:
                tried[key] = float(np.nansum((model.crossed(graphs, classes, folds) - targets) ** 2)), model
            study.tell(trial, tried[key][0])
        return [model for _, model in sorted(tried.values(), key=lambda own: own[0])[:KEPT_MODELS]]

    def _evolve(self, inputs: Floats, inside: Floats) -> Program:
        from gplearn.genetic import SymbolicClassifier

        if len(np.unique(inside)) < 2:
            return [0.0]
        settings = {"population_size": POPULATION, "generations": GENERATIONS, "init_depth": (1, 3)}
        evolved = SymbolicClassifier(function_set=list(FUNCTIONS), random_state=self.seed, **settings)
        # gplearn's manual gives `_program` as the way to the fittest formula.
        nodes = evolved.fit(inputs, inside)._program.program
        return [round(node, 3) if isinstance(node, float) else getattr(node, "name", node) for node in nodes]


def _suggested(trial: Any) -> PostViews:
    def chosen(name: str) -> bool:
        return bool(trial.suggest_categorical(name, [True, False]))

    graph = trial.suggest_categorical("graph", [*GRAPHS, "cooccurrence"])
    edges = GRAPHS[graph] if graph in GRAPHS else WINDOWS[: trial.suggest_int("window", 2, 5) - 1]
    views = ["terms" if chosen("stop words") else "content", *filter(chosen, ["characters", "triples"]), *edges]
    return PostViews(views, chosen("posts"), chosen("negation"), chosen("presence"))


def _value(program: Iterator[str | int | float], inputs: Any, functions: dict[str, Any]) -> Any:
    node = next(program)
    if isinstance(node, str):
        return functions[node](_value(program, inputs, functions), _value(program, inputs, functions))
    return inputs[node] if isinstance(node, int) else node
