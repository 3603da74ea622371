"""Print the table of measures for docs/measures.md, from their docstrings."""

from wordweft.analytics.measures.catalogue import MEASURES


def reference() -> str:
    rows = [f"| `{m.name}` | {m.of} | {' '.join(m.formula.__doc__.split())} | {m.runs} |" for m in MEASURES.values()]
    return "\n".join(["| Measure | Of a | Definition | Runs in |", "|---|---|---|---|", *rows])


if __name__ == "__main__":
    print(reference())
