import numpy as np
import pytest
from sklearn import metrics

from wordweft.analytics import scoring


def test_metrics_are_scikit_learns():
    random = np.random.default_rng(0)
    truth, answer, chance = random.integers(4, size=200), random.integers(5, size=200), random.random(200).round(1)
    own = {"truth": truth, "answer": answer, "chance": chance, "same": truth > 1}
    assert scoring.macro_f1(own) == pytest.approx(metrics.f1_score(truth, answer, labels=range(4), average="macro"))
    assert scoring.auc(own) == pytest.approx(metrics.roc_auc_score(truth > 1, chance))
    assert scoring.rmse(own) == pytest.approx(metrics.root_mean_squared_error(truth, answer))


def test_an_undecided_case_is_worth_the_accuracy():
    own = {"truth": np.array([1, 1, -1, -1]), "answer": np.array([1, 0, -1, 1]), "chance": np.array([1, 0.5, 0, 1])}
    assert scoring.c_at_1(own) == (2 + 1 * 2 / 4) / 4


def test_bcubed_counts_each_texts_company():
    found = scoring.bcubed(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]))
    assert found["precision"].tolist() == [1, 1, 0.5, 0.5]
    assert found["recall"] == pytest.approx([2 / 3, 2 / 3, 1 / 3, 1])


def summarised(answers, units):
    outcomes = {name: {"truth": np.ones(len(units)), "answer": own} for name, own in answers.items()}
    return scoring.summary(outcomes, {"accuracy": scoring.accuracy}, units, 0).set_index("method")


def test_the_interval_is_the_binomials_and_widens_when_rows_go_together():
    right = np.repeat(np.arange(40) % 2, 10)
    for units, count in ((np.arange(400), 400), (np.arange(400) // 10, 40)):
        (row,) = summarised({"one": right}, units).itertuples()
        assert row.high - row.low == pytest.approx(2 * 1.96 * 0.5 / count**0.5, rel=0.15)


def test_the_paired_test_sees_a_small_steady_lead_and_no_lead_in_noise():
    first = np.arange(400) % 2
    table = summarised({"first": first, "better": first | (np.arange(400) < 20), "other": 1 - first}, np.arange(400))
    assert table.loc["better", "low"] < table.loc["first", "value"]
    assert table.loc["better", "p_value"] < 0.01 < 0.5 < table.loc["other", "p_value"]
