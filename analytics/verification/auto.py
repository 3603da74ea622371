"""`--method auto` for verification."""

import numpy as np

from ..arrays import Flags, Floats, Indexes
from ..scoring import cost_of_ratios
from . import papers
from .impostors import SignalVerifier
from .ratios import fit_ratios
from .sides import Sides

OTHERS = (papers.CentralVerifier, papers.SubgraphDiceVerifier, papers.MergedDiceVerifier)


class BestVerifier(SignalVerifier):
    """The default with its signals, and the features of each other method that lowers its held-out Cllr."""

    def chosen_features(self, sides: Sides, same: Flags, groups: Indexes) -> Floats:
        def cost(table: Floats) -> float:
            return cost_of_ratios(fit_ratios(table, same, groups)[1], same)

        self.others_: list[int] = []
        table = super().features(sides)
        for number in range(len(OTHERS)):
            if cost(wider := np.hstack([table, self._other(number, sides)])) < cost(table):
                table, self.others_ = wider, [*self.others_, number]
        return table

    def features(self, sides: Sides) -> Floats:
        return np.hstack([super().features(sides), *(self._other(number, sides) for number in self.others_)])

    def _other(self, number: int, sides: Sides) -> Floats:
        return OTHERS[number](seed=self.seed, uri=self.uri).features(sides)
