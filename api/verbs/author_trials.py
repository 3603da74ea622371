"""What the methods of the authorship tasks answer on texts that they have not seen."""

import logging
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import special
from sklearn.base import clone

from ..analytics import scoring
from ..analytics.arrays import Indexes
from ..analytics.clustering import StyleClusterer
from ..analytics.holdout import folds_within
from ..analytics.inputs import numbered_works
from ..analytics.verification.pairing import Pairs
from ..analytics.verification.verifier import without_weak
from ..database.errors import WordweftError
from ..database.wording import counted
from . import methods
from .cases import has_problems, pairing_of, solved_in
from .known import AUTHOR_COLUMNS, known_texts
from .profile import Authors, profiler
from .selection import Selection
from .trials import Plan, Trial, crossed
from .workspace import Workspace

log = logging.getLogger(__name__)

KNOWN_WORDS = 2000


def attribution(space: Workspace, plan: Plan) -> Iterator[Trial]:
    """The unknown texts of a PAN problem are its test set."""
    models = methods.estimators(methods.ATTRIBUTION, plan.method, plan.options)
    source, *given = plan.select(space)
    test = given[0] if given else source if any(source.column("truth")) else None
    known = known_texts(source, plan.group or "work")
    graphs, authors, works = known.graphs, known.authors, known.works
    if test:
        test, truth = test.labelled("truth") if any(test.column("truth")) else test.labelled(*AUTHOR_COLUMNS)
        spelled, asked = {author.casefold(): author for author in authors}, test.graphs()
        if copies := sum(graph.fingerprint() in known.copies for graph in asked):
            log.warning("%s of the test set also among the known, which flatters the scores.", counted(copies, "text"))
        truth = [spelled.get(author.casefold(), "") for author in truth]
        graphs, authors, works = graphs + asked, authors + truth, works + test.column(plan.group or "work")
    classes = pd.Index(["", *sorted(set(known.authors))])
    numbers = classes.get_indexer(pd.Index(authors))
    units = numbered_works(0 * numbers if plan.group else numbers, works)
    if test:
        folds = np.where(np.arange(len(graphs)) < len(known.graphs), -1, 0)
    else:
        folds = plan.group_folds(units) if plan.group else folds_within(numbers, units, plan.folds)
        _say_untested(folds)

    def answers(model: Any, train: Indexes, held: Indexes) -> pd.DataFrame:
        fitted = clone(model).fit(*([own[at] for at in train] for own in (graphs, authors, works)))
        table: pd.DataFrame = fitted.explain([graphs[at] for at in held])
        return table

    outcomes = {}
    for name, model in models.items():
        found = crossed(folds, model, answers)
        answer = classes.get_indexer(pd.Index(found["author"].fillna("")))
        outcomes[name] = {
            "truth": numbers[folds >= 0],
            "answer": answer,
            "probability": found["probability"].to_numpy(),
        }
    yield Trial(outcomes, scoring.CLASSES, units[folds >= 0], ["none of them", *classes[1:]])


def verification(space: Workspace, plan: Plan) -> Iterator[Trial]:
    models = methods.estimators(methods.VERIFICATION, plan.method, plan.options)
    sources = plan.select(space)
    train, *test = (_cases(selection, plan) for selection in sources)
    asked = test[0] if test else train
    same, outcomes = np.array(asked.same), {}
    for name, model in models.items():
        model.set_params(representative=has_problems(sources[0])).fit(train.cases, train.same, train.authors)
        chance = model.predict_proba(asked.cases)[:, 1] if test else special.expit(without_weak(model.held_out_))
        decided = {
            "truth": 2 * same - 1,
            "answer": np.sign(chance - 0.5),
            "probability": np.maximum(chance, 1 - chance),
        }
        outcomes[name] = {"same": same, "near": np.array(asked.near), "chance": chance, **decided}
    yield Trial(
        outcomes, scoring.VERDICTS | (scoring.ON_ONE_SUBJECT if any(asked.near) else {}), np.array(asked.authors)
    )


def profiling(space: Workspace, plan: Plan) -> Iterator[Trial]:
    chosen = methods.estimators(methods.PROFILING, plan.method, plan.options)
    train, *test = map(Authors.of, plan.select(space))
    graphs, traits = train.graphs, train.traits(plan.traits)
    units = train.numbered(plan.group)
    if test:
        graphs, traits = (
            graphs + test[0].graphs,
            pd.concat([traits, test[0].traits(list(traits.columns))], ignore_index=True),
        )
        folds, units = (
            np.where(np.arange(len(graphs)) < len(units), -1, 0),
            np.append(units, test[0].numbered(plan.group)),
        )
    else:
        folds = plan.group_folds(units)

    def answers(model: Any, known: Indexes, held: Indexes) -> pd.DataFrame:
        fitted = clone(model).fit([graphs[at] for at in known], traits.iloc[known])
        table: pd.DataFrame = fitted.explain([graphs[at] for at in held]).pivot(index="author", columns="trait")
        return table

    found = {name: crossed(folds, profiler(method, plan.options), answers) for name, method in chosen.items()}
    for trait, truth in traits[folds >= 0].items():
        known, numeric = truth.notna().to_numpy(), pd.api.types.is_numeric_dtype(truth)
        outcomes = {
            name: {
                "truth": truth.to_numpy(float if numeric else str)[known],
                "answer": own["value", trait].to_numpy(float if numeric else str)[known],
                "probability": own["probability", trait].to_numpy(float)[known],
            }
            for name, own in found.items()
        }
        metrics = {"rmse": scoring.rmse} if numeric else {"accuracy": scoring.accuracy, **scoring.CALIBRATION}
        yield Trial(outcomes, {f"{trait} {name}": metric for name, metric in metrics.items()}, units[folds >= 0][known])


def clustering(space: Workspace, plan: Plan) -> Iterator[Trial]:
    """With `by`, each of its values is a problem, and whole problems are resampled."""
    chosen, by = methods.estimators(methods.CLUSTERING, plan.method, plan.options), plan.options.get("by")
    (source,) = plan.select(space)
    columns = ("truth",) if any(source.column("truth")) else AUTHOR_COLUMNS
    rows: dict[str, list[pd.DataFrame]] = {name: [] for name in chosen}
    for problem, (_, own) in enumerate(source.grouped(by) if by else [("", source)]):
        own, authors = own.labelled(*columns)
        graphs, truth = own.graphs(), np.unique(authors, return_inverse=True)[1]
        for name, method in chosen.items():
            labels = StyleClusterer(plan.clusters, method, seed=plan.seed).fit(graphs).labels_
            rows[name].append(
                pd.DataFrame(scoring.bcubed(truth, labels)).assign(problem=problem, weight=1 / len(truth))
            )
    outcomes = {
        name: {str(column): values.to_numpy() for column, values in pd.concat(own).items()}
        for name, own in rows.items()
    }
    problems = next(iter(outcomes.values()))["problem"]
    yield Trial(outcomes, scoring.CLUSTERS, problems if problems.any() else np.arange(len(problems)))


def _say_untested(folds: Indexes) -> None:
    if (folds < 0).all():
        raise WordweftError("No author has two works, so none can be held out. Give a test set.")
    if (folds < 0).any():
        log.warning("Not tested, being their author's only work: %s.", counted(int((folds < 0).sum()), "text"))


def _cases(selection: Selection, plan: Plan) -> Pairs:
    if not has_problems(selection):
        pairing = pairing_of(selection, plan.seed)
        return pairing.pairs(*pairing.supported(KNOWN_WORDS, plan.words or KNOWN_WORDS))
    if plan.words:
        raise WordweftError("--words goes with a folder of authors, not with PAN's problems.")
    solved = solved_in(selection)
    sides = pd.factorize(pd.Series([problem.fingerprint()[0] for problem in solved]))[0].tolist()
    return Pairs([problem.case for problem in solved], [bool(p.same) for p in solved], sides, [False] * len(solved))
