import numpy as np
import pandas as pd
import pytest

import wordweft
from wordweft import DecisionTable, GraphProfiler, WordweftError
from wordweft.analytics import ridge
from wordweft.analytics.arrays import side_by_side


@pytest.fixture(scope="module")
def writers(presidents):
    """Each half of an address stands for an author. The presidents are in the order of their times."""
    rows = [
        (part, "early" if order < 6 else "late", float(order), number == 3)
        for order, own in enumerate(presidents.values())
        for number, graph in enumerate(own)
        for part in graph.split(2)
    ]
    return pd.DataFrame(rows, columns=["text", "era", "order", "held"])


def fitted(writers, model):
    known = writers[~writers["held"]]
    return model.fit(known["text"], known[["era", "order"]])


@pytest.mark.parametrize("settings", [{}, {"signals": True}, {"classifier": DecisionTable()}], ids=str)
def test_categories_and_numbers_are_learnt_and_saved(writers, settings, tmp_path):
    model, held = fitted(writers, GraphProfiler(**settings)), writers[writers["held"]]
    answers = model.predict(held["text"])
    assert np.mean(answers["era"].to_numpy() == held["era"]) > 0.65
    assert np.corrcoef(answers["order"], held["order"])[0, 1] > 0.6
    assert model.traits_["era"].score > model.traits_["era"].baseline == 0.5
    assert model.traits_["order"].score < model.traits_["order"].baseline
    wordweft.save_model(model, tmp_path / "model")
    pd.testing.assert_frame_equal(wordweft.load_model(tmp_path / "model").predict(held["text"]), answers)


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_traits_score_at_chance_and_get_low_probabilities(writers, seed):
    shuffled = writers.assign(**writers[["era", "order"]].sample(frac=1, random_state=seed).reset_index(drop=True))
    answers = fitted(shuffled, GraphProfiler()).explain(writers["text"][writers["held"]]).set_index("trait")
    assert answers.loc["era", "probability"].max() < 0.8
    assert (answers.loc["era", "score"] < answers.loc["era", "baseline"] + 0.15).all()
    assert (answers.loc["order", "score"] > 0.93 * answers.loc["order", "baseline"]).all()


def test_a_blank_leaves_the_author_out_of_that_trait_alone(writers):
    blanked = writers.assign(era=writers["era"].where(writers.index % 2 == 0))
    model = fitted(blanked, GraphProfiler())
    assert model.traits_["era"].calibration.tests.sum() == (~writers["held"]).sum() / 2
    assert model.traits_["order"].score == fitted(writers, GraphProfiler()).traits_["order"].score


def test_a_trait_with_one_value_is_refused(writers):
    with pytest.raises(WordweftError, match="To learn era"):
        fitted(writers.assign(era="late"), GraphProfiler())


@pytest.mark.parametrize("most_exact", [1000, 10])
def test_both_solvers_recover_a_linear_rule(most_exact, monkeypatch):
    monkeypatch.setattr(ridge, "MOST_EXACT", most_exact)
    points = np.random.default_rng(0).normal(size=(300, 3))
    targets = points @ [[2], [0], [-1]] + 7
    found = ridge.TunedRidge.of(side_by_side([points]), targets)
    assert np.allclose([*found.weights[:, 0], *found.offset], [2, 0, -1, 7], atol=0.05)
    assert np.allclose(found.held_out, targets, atol=0.1)
