"""Trees of texts: dendrograms, and what many of them agree on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .arrays import Floats


@dataclass(frozen=True)
class Tree:
    """The leaves come first, and the root last. Each later node has `children`, and a `height` above the leaves.

    In a consensus, `support` is the share of the trees that have each node.
    """

    children: list[list[int]]
    height: list[float]
    support: list[float] | None = None

    def clades(self) -> list[frozenset[int]]:
        """The leaves below each node."""
        below: list[frozenset[int]] = []
        for node, children in enumerate(self.children):
            below.append(frozenset().union(*(below[child] for child in children)) or frozenset([node]))
        return below


def tree_of(linkage: Floats) -> Tree:
    leaves = len(linkage) + 1
    return Tree([[]] * leaves + linkage[:, :2].astype(int).tolist(), [0.0] * leaves + linkage[:, 2].tolist())


def consensus(trees: Sequence[Tree]) -> Tree:
    """The clades of more than half the trees, which cannot overlap unless one holds the other."""
    votes = Counter(clade for tree in trees for clade in tree.clades())
    clades = sorted((clade for clade in votes if 2 * votes[clade] > len(trees)), key=lambda own: (len(own), min(own)))
    top: dict[int, int] = {}
    children: list[list[int]] = []
    height: list[float] = []
    for node, clade in enumerate(clades):
        children.append(sorted(_tops(top, clade)))
        height.append(max((height[child] + 1 for child in children[-1]), default=0))
        top.update(dict.fromkeys(clade, node))
    return Tree(children, height, [votes[clade] / len(trees) for clade in clades])


def _tops(top: dict[int, int], leaves: Iterable[int]) -> set[int]:
    return {top[leaf] for leaf in leaves if leaf in top}
