import pickle

import numpy as np
import pytest
from sklearn.base import clone

import wordweft
from wordweft import CosineDelta, DecisionTable, Delta, WordweftError
from wordweft.ingest.annotator import graphs_of
from wordweft.ingest.wordnet import hypernym
from wordweft.verbs.methods import CLASSIFIERS, estimator


@pytest.fixture(scope="module")
def split(presidents):
    """Known texts and their authors, then unknown ones and theirs."""
    names = ["Washington", "Obama"]
    parts = [[(p, name) for name in names for g in presidents[name][s] for p in g.split(2)] for s in np.s_[:3, 3:]]
    return [list(column) for own in parts for column in zip(*own, strict=True)]


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_method_tells_two_centuries_apart_and_survives_saving(name, split, tmp_path):
    known, authors, unknown, truth = split
    model = clone(estimator(CLASSIFIERS, name, {"budget": 1} if name == "evolved" else {})).fit(known, authors)
    probabilities = model.predict_proba(unknown)
    assert np.mean(model.classes_[probabilities.argmax(axis=1)] == truth) >= 0.75
    assert np.allclose(probabilities.sum(axis=1), 1)
    wordweft.save_model(pickle.loads(pickle.dumps(model)), tmp_path / "model")
    assert wordweft.load_model(tmp_path / "model").predict_proba(unknown) == pytest.approx(probabilities, abs=1e-4)


@pytest.mark.parametrize("name", ["delta", "lexical-syntactic"])
def test_shuffled_authors_get_low_probabilities(name, presidents):
    graphs = [graph for own in presidents.values() for graph in own]
    model = CLASSIFIERS[name]().fit(graphs[4:], np.random.default_rng(0).permutation(len(graphs) - 4) % 4)
    assert model.predict_proba(graphs[:4]).max() < 0.6


TEXTS = ["b b b a c", "b a a a d", "b b a a c"]


def test_delta_is_the_mean_difference_of_z_scores():
    model = Delta(mfw=2, language="en").fit(TEXTS, ["x", "y", "y"])
    graphs = graphs_of(TEXTS, "en")
    assert model.frequencies(graphs).round().to_dict("list") == {"a": [20, 60, 40], "b": [60, 20, 40]}
    features = model.features(graphs)
    assert model.distances(features, features)[0] == pytest.approx([0, 2, 1])
    assert CosineDelta(mfw=2).distances(features, features)[0, 1] == pytest.approx(2)


@pytest.mark.parametrize(
    ("controls", "features"),
    [
        ({"culling": 60}, ["a", "b", "c"]),
        ({"mfw": "1:3:1"}, ["a", "b", "c"]),
        ({"ngrams": 2, "mfw": 3}, ["a a", "b a", "b b"]),
        ({"ngrams": 2, "characters": True, "mfw": 1}, [" a"]),
        ({"word_list": ["D", "never", "b"]}, ["d", "b"]),
        ({"samples": 2}, ["a", "b"]),
    ],
)
def test_stylos_controls_choose_the_features(controls, features):
    assert Delta(language="en", **controls).fit(TEXTS, ["x", "y", "y"]).features_ == features


def test_a_range_that_runs_backwards_is_refused():
    with pytest.raises(WordweftError, match="range such as"):
        Delta("500:100", language="en").fit(TEXTS, ["x", "y", "y"])


def test_a_decision_table_finds_the_word_class_that_decides():
    texts = [f"They like the {thing} here." for thing in ["tennis", "soup", "football", "bread"] * 3]
    model = DecisionTable({"sport": ["Tennis", "football", "golf"]}, "en").fit(texts, ["out", "in"] * 6)
    assert model.predict(["They like the golf here.", "They like the cake here."]).tolist() == ["out", "in"]


def test_hypernyms_are_wordnets():
    words = [("dogs", "NOUN"), ("geese", "NOUN"), ("sprinted", "VERB"), ("xqz", "NOUN"), ("red", "ADJ")]
    assert [hypernym(*word) for word in words] == ["canine", "anseriform_bird", "run", None, None]
