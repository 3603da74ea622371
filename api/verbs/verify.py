"""Did this person write it?"""

import logging
from collections.abc import Iterator
from math import floor, log
from typing import Unpack

import pandas as pd
from sklearn.base import clone

from ..analytics.verification.pairing import Pairing
from ..analytics.verification.verifier import LEAST_WORDS, LENGTH_LEEWAY, Verifier
from ..database.errors import WordweftError
from ..database.wording import some
from ..report.pages import authorship as pages
from . import methods
from .cases import Problem, has_problems, pairing_of, problems_in, solved_in
from .findings import Finding, analysis
from .known import AUTHOR_COLUMNS
from .options import Analysis, File, check_files
from .selection import Selection
from .workspace import Source, Workspace

notices = logging.getLogger(__name__)

CALIBRATED = "Calibrated on %d cases of one author and %d of two, for unknown texts of %d to %d words: Cllr %.2f."
Calibrated = tuple[Verifier, dict[int, Problem]]


@analysis(Analysis)
def verify(
    space: Workspace,
    known: Source,
    unknown: Source | None = None,
    *,
    reference: Source | None = None,
    method: str | None = None,
    save: File | None = None,
    **options: Unpack[Analysis],
) -> Finding:
    """Weigh whether the author of the `known` texts wrote each `unknown` one, or solve problems in PAN's layout.

    The `reference` is other authors' texts, solved problems, or a saved model. A row for each case: the `verdict`,
    the `likelihood_ratio`, the `probability` at even prior odds, the calibration's `cllr`, and a `note`.
    """
    if reference is None:
        raise WordweftError(
            "A ratio needs a --reference that shows how much writers differ.\nBring texts like those of the case in "
            "language and genre, by five other people or more, two or more by each, in a subfolder for each person."
        )
    check_files(save)
    loaded = methods.saved(reference, "verify", (Verifier,), method, options)
    model = loaded or methods.estimator(methods.VERIFICATION, method, options)
    asked = space.select(known, *([] if unknown is None else [unknown]), where=options.get("where"))
    problems = problems_in(asked[0]) if unknown is None else _problems(*asked)
    if loaded:
        calibrated: Iterator[Calibrated] = iter([(model, dict(enumerate(problems)))])
    elif has_problems(others := space.select(reference, language=asked[0].language)[0]):
        calibrated = _by_problems(model, problems, solved_in(others))
    else:
        case = list({id(text): text for problem in problems for text in (*problem.known, problem.unknown)}.values())
        suspect = {name.casefold() for name in (asked[0].short_name, *asked[0].labels(*AUTHOR_COLUMNS)) if name}
        calibrated = _by_pairs(model, problems, pairing_of(others, options.get("seed", 0), case, suspect))
    frames: list[pd.DataFrame] = []
    references = []
    for fitted, own in calibrated:
        notices.info(CALIBRATED, *fitted.cases_, fitted.least_words_[1], fitted.most_words_[1], fitted.cllr_)
        methods.keep(fitted, None if frames else save)
        answers = fitted.explain(problem.case for problem in own.values()).set_axis(list(own))
        answers.insert(0, "document", [problem.name for problem in own.values()])
        answers.insert(4, "cllr", fitted.cllr_)
        frames.append(answers)
        references.append((fitted.held_out_, fitted.same_, answers))
    table = pd.concat(frames).sort_index()
    return Finding(table, lambda: pages.verification(table, references), asked[-1], "verdict")


def _problems(known: Selection, unknown: Selection) -> list[Problem]:
    if len(authors := sorted(set(filter(None, known.labels(*AUTHOR_COLUMNS))))) > 1:
        column = known.label_column or ("author" if any(known.column("author")) else "label")
        raise WordweftError(
            f"{known.title} has texts of {some(authors)}, but the known texts must be one person's.\n"
            f"Choose with --where {column}=NAME or, if these are one person's works, move them into one subfolder."
        )
    known.announce()
    unknown.announce()
    texts = known.graphs()
    return [Problem(name, texts, graph) for name, graph in zip(unknown.names, unknown.graphs(), strict=True)]


def _by_problems(model: Verifier, problems: list[Problem], solved: list[Problem]) -> Iterator[Calibrated]:
    """A problem that is asked cannot vouch for its own answer."""
    asked = {problem.fingerprint() for problem in problems}
    others = [problem for problem in solved if problem.fingerprint() not in asked]
    if not others:
        raise WordweftError(
            "The reference holds only the problems that are asked. `evaluate verify` cross-validates them."
        )
    model.set_params(representative=True).fit([p.case for p in others], [p.same for p in others])
    yield model, dict(enumerate(problems))


def _by_pairs(model: Verifier, problems: list[Problem], pairing: Pairing) -> Iterator[Calibrated]:
    """A calibration for each length, the shortest first."""
    by_length: dict[tuple[int, ...], dict[int, Problem]] = {}
    for at, problem in enumerate(problems):
        words = [sum(len(text.word_positions()) for text in side) for side in (problem.known, [problem.unknown])]
        known, unknown = pairing.supported(*words)
        by_length.setdefault(tuple(map(_step_below, (unknown, known))), {})[at] = problem
    for (unknown, known), own in sorted(by_length.items()):
        pairs = pairing.pairs(known, unknown)
        yield clone(model).fit(pairs.cases, pairs.same, pairs.authors), own


def _step_below(words: int) -> int:
    return int(LEAST_WORDS * LENGTH_LEEWAY ** floor(log(max(words / LEAST_WORDS, 1), LENGTH_LEEWAY)))
