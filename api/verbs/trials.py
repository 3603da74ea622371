"""What `evaluate` is asked to do, and what a task's trial gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold

from ..analytics.arrays import Indexes
from ..analytics.scoring import Metric, Outcomes
from ..database.errors import WordweftError
from .options import File
from .selection import Selection
from .workspace import Source, Workspace


@dataclass(frozen=True)
class Plan:
    source: Source
    test: Source | None
    method: str | Sequence[str] | None
    folds: int
    group: str | None
    traits: str | Sequence[str] | None
    words: int | None
    clusters: int | None
    metric: str | None
    period: str | None
    confusion: File | None
    top: int | None
    sentences: int | None
    topics: int | None
    options: Mapping[str, Any]

    @property
    def seed(self) -> int:
        return int(self.options.get("seed", 0))

    def select(self, space: Workspace) -> list[Selection]:
        return space.select(self.source, *([] if self.test is None else [self.test]), where=self.options.get("where"))

    def group_folds(self, groups: Indexes) -> Indexes:
        """For each row a fold, which no group straddles."""
        if (distinct := len(np.unique(groups))) < 2:
            raise WordweftError(f"Every text has the same {self.group}, so none can be held out.")
        folds = np.zeros(len(groups), dtype=np.intp)
        splitter = GroupKFold(min(self.folds, distinct), shuffle=True, random_state=self.seed)
        for fold, (_, held) in enumerate(splitter.split(groups, groups=groups)):
            folds[held] = fold
        return folds


class Trial(NamedTuple):
    """`classes` names the numbers in the outcomes' `truth` and `answer`, where they are classes."""

    outcomes: Mapping[str, Outcomes]
    metrics: Mapping[str, Metric]
    units: Indexes
    classes: Sequence[str] = ()


def crossed(folds: Indexes, model: Any, answers: Callable[[Any, Indexes, Indexes], pd.DataFrame]) -> pd.DataFrame:
    """The answers for the rows that are in a fold, in order, each from a model that has seen all other rows."""
    splits = [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds[folds >= 0])]
    return pd.concat([answers(model, train, held).set_axis(held) for train, held in splits]).sort_index()
