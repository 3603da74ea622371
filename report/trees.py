"""A tree of texts as a picture, or in Newick's notation."""

from collections.abc import Sequence
from pathlib import Path

from ..analytics.trees import Tree
from ..database.errors import WordweftError

PICTURES = (".svg", ".png", ".pdf")
NEWICK = (".nwk", ".newick")
INCHES_A_LEAF = 0.2
MOST_PIXELS = 30_000


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (*PICTURES, *NEWICK):
        raise WordweftError(
            f"The name of a tree's file ends in {', '.join(PICTURES)} or {NEWICK[0]}, unlike {path.name}."
        )


def write_tree(tree: Tree, names: Sequence[str], clusters: Sequence[int], path: Path) -> None:
    if path.suffix.lower() in NEWICK:
        path.write_text(_newick(tree, names), encoding="utf-8")
    else:
        _draw(tree, names, clusters, path)


def _newick(tree: Tree, names: Sequence[str]) -> str:
    spelled = ["'" + name.replace("'", "''") + "'" for name in names]
    for node in range(len(names), len(tree.children)):
        branches = (f"{spelled[child]}:{tree.height[node] - tree.height[child]:.6g}" for child in tree.children[node])
        spelled.append(f"({','.join(branches)}){f'{100 * tree.support[node]:.0f}' if tree.support else ''}")
    return spelled[-1] + ";\n"


def _draw(tree: Tree, names: Sequence[str], clusters: Sequence[int], path: Path) -> None:
    from matplotlib import colormaps, rc_context
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 1 + INCHES_A_LEAF * len(names)))
    axes, rows = figure.add_axes((0, 0, 1, 1)), rows_of(tree)
    for node, children in enumerate(tree.children):
        if not children:
            colour = colormaps["tab10"](clusters[node] % 10)
            axes.annotate(
                names[node],
                (0, rows[node]),
                (4, 0),
                textcoords="offset points",
                va="center",
                color=colour,
                parse_math=False,
            )
        elif tree.support and node < len(tree.children) - 1:
            label = f"{tree.support[node]:.0%}"
            axes.annotate(
                label, (tree.height[node], rows[node]), (-2, 2), textcoords="offset points", ha="right", fontsize=7
            )
    axes.add_collection(LineCollection(branches(tree, rows), colors="0.3", linewidths=1))
    axes.set(xlim=(1.03 * tree.height[-1] or 1, 0), ylim=(len(names), -1), yticks=[])
    if tree.support:
        axes.set(xticks=[], title="Consensus tree: the share of resamplings that have each branch")
    else:
        axes.set(xlabel="Distance", title="Dendrogram, coloured by cluster")
    axes.spines[["left", "right", "top", *(["bottom"] if tree.support else [])]].set_visible(False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, bbox_inches="tight", dpi=min(150, MOST_PIXELS / figure.get_figheight()))


def branches(tree: Tree, rows: dict[int, float]) -> list[list[tuple[float, float]]]:
    """The straight lines of a dendrogram, each as its two ends: a height and a row."""
    lines = []
    for across, children in zip(tree.height, tree.children, strict=True):
        if own := [rows[child] for child in children]:
            lines += [[(across, min(own)), (across, max(own))]]
            lines += [[(across, rows[child]), (tree.height[child], rows[child])] for child in children]
    return lines


def rows_of(tree: Tree) -> dict[int, float]:
    """Leaves are numbered as a walk down the tree meets them, and a node lies amid its children."""
    rows: dict[int, float] = {}
    waiting = [len(tree.children) - 1]
    while waiting:
        node = waiting.pop()
        waiting += reversed(tree.children[node])
        if not tree.children[node]:
            rows[node] = len(rows)
    for node, children in enumerate(tree.children):
        if children:
            rows[node] = (min(rows[child] for child in children) + max(rows[child] for child in children)) / 2
    return rows
