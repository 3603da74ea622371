"""A table in Weka's ARFF."""

import pandas as pd


def as_arff(frame: pd.DataFrame, relation: str) -> str:
    """Columns that are not numbers become nominal attributes."""
    lines, cells = [f"@relation {_quoted(relation)}", ""], []
    for name, column in frame.items():
        numeric = pd.api.types.is_numeric_dtype(column)
        cells.append(["?" if pd.isna(value) else repr(float(value)) if numeric else _quoted(value) for value in column])
        kind = "numeric" if numeric else "{" + ",".join(sorted(set(cells[-1]) - {"?"})) + "}"
        lines.append(f"@attribute {_quoted(name)} {kind}")
    return "\n".join([*lines, "", "@data", *map(",".join, zip(*cells, strict=True))]) + "\n"


def _quoted(value: object) -> str:
    return "'" + " ".join(str(value).replace("\\", "\\\\").replace("'", "\\'").split()) + "'"
