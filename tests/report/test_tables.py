import json

import pandas as pd

from wordweft.report.tables import as_csv, as_json, as_table


def test_a_spreadsheet_runs_no_cell():
    frame = pd.DataFrame({"=name": ["=1+1", "@x", "-5", "-x"], "score": [-1.5, 0, 1, 2]})
    assert as_csv(frame).splitlines() == ["'=name,score", "'=1+1,-1.5", "'@x,0.0", "-5,1.0", "'-x,2.0"]


def test_csv_has_every_digit_and_leaves_a_missing_number_blank():
    frame = pd.DataFrame({"count": [1, 2], "score": [1 / 3, float("nan")]})
    assert as_csv(frame).splitlines() == ["count,score", "1,0.3333333333333333", "2,"]


def test_json_is_an_array_of_objects_with_nulls():
    frame = pd.DataFrame({"author": ["Zoë", None], "value": [float("nan"), 0.5]})
    assert json.loads(as_json(frame)) == [{"author": "Zoë", "value": None}, {"author": None, "value": 0.5}]


def test_a_table_claims_no_certainty_and_sends_the_terminal_no_commands():
    table = as_table(pd.DataFrame({"document": ["\x1b[2Ja"], "probability": [0.9999]}))
    assert table.splitlines()[2].split() == ["[2Ja", ">0.99"]
