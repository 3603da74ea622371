"""A report: one HTML file that needs nothing else, and in which users' text is only ever text."""

import base64
import hashlib
import html
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from importlib import metadata, resources
from typing import Any

import numpy as np
import pandas as pd

from .figures import Figure
from .passages import Passage
from .tables import as_cell

MOST_ROWS = 2000


@dataclass(frozen=True)
class Page:
    """The `answer` in plain words, then how `sure` it is and why. `quoted` heads the passages."""

    title: str
    answer: str
    sure: Sequence[str] = ()
    figures: Sequence[Figure] = ()
    quoted: str = ""
    passages: Sequence[Passage] = ()


@dataclass(frozen=True)
class Run:
    """What it takes to repeat a run, and what it warned of."""

    command: str
    sources: pd.DataFrame
    notices: Sequence[str]


def as_html(page: Page, table: pd.DataFrame, run: Run) -> str:
    from jinja2 import Environment

    assets = resources.files(__package__)
    library = (resources.files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    scripts = [library, (assets / "page.js").read_text("utf-8")]
    digests = [base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts]
    template = Environment(autoescape=True, trim_blocks=True).from_string((assets / "page.html").read_text("utf-8"))
    return template.render(
        page=page,
        specs=[_inert({"data": figure.traces, "layout": figure.layout}) for figure in page.figures],
        table=_cells(table.head(MOST_ROWS)),
        rows=len(table),
        run=run,
        sources=_cells(run.sources),
        made=f"wordweft {metadata.version('wordweft')}, {date.today()}",
        scripts=scripts,
        digests=digests,
    )


def _cells(table: pd.DataFrame) -> dict[str, Any]:
    rows = [list(map(as_cell, row, map(str, table.columns))) for row in table.itertuples(index=False)]
    return {
        "header": list(table.columns),
        "rows": rows,
        "numeric": list(map(pd.api.types.is_numeric_dtype, table.dtypes)),
    }


def _inert(value: Any) -> Any:
    """As JSON for plotly, which reads tags in any string."""
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        return _inert(value.tolist())
    if isinstance(value, dict):
        return {key: _inert(own) for key, own in value.items()}
    if isinstance(value, list | tuple | range):
        return list(map(_inert, value))
    if isinstance(value, float):
        return float(f"{value:.6g}") if np.isfinite(value) else None
    return html.escape(value, quote=False).replace("\n", "<br>") if isinstance(value, str) else value
