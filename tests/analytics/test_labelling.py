import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.metrics import f1_score

import wordweft
from wordweft import GraphClassifier, GraphQuantifier, WordweftError
from wordweft.analytics.labelling.members import PostViews
from wordweft.analytics.labelling.posts import as_posts, copies, masked, negated
from wordweft.analytics.labelling.shares import fit_shares
from wordweft.analytics.labelling.stack import Choice, best_members
from wordweft.analytics.tokens import stream
from wordweft.ingest.annotator import graphs_of


@pytest.fixture(scope="module")
def known(reviews):
    table = reviews(600, noise=0.2)
    return table.assign(graph=graphs_of(table["text"].tolist(), "en"))


@pytest.fixture(scope="module")
def model(known):
    return GraphClassifier().fit(known["graph"][:300], known["label"][:300])


def test_the_default_learns_and_its_probabilities_mean_what_they_say(model, known):
    answers = model.explain(known["graph"][300:])
    right = (answers["label"].to_numpy() == known["label"][300:]).mean()
    assert right > 0.8
    assert answers["probability"].mean() == pytest.approx(right, abs=0.07)


def test_negation_turns_a_label_round_and_shows_among_the_words(model):
    answers = model.explain(["The hinge is good.", "The hinge is not good."], words=True)
    assert answers["label"].tolist() == ["positive", "negative"]
    assert "good" in answers["words"][0]
    assert "(not) good" in answers["words"][1]


def test_an_answer_does_not_depend_on_the_other_texts(model, known):
    assert model.predict_proba(known["graph"][:1]) == pytest.approx(model.predict_proba(known["graph"][:40])[:1])


def test_a_classifier_survives_pickling_and_saving(model, known, tmp_path):
    wordweft.save_model(pickle.loads(pickle.dumps(model)), tmp_path / "model")
    asked = known["graph"][300:320]
    assert wordweft.load_model(tmp_path / "model").predict_proba(asked) == pytest.approx(model.predict_proba(asked))
    assert not hasattr(clone(model), "members_")


def test_shuffled_labels_score_at_chance_and_are_never_sure(known):
    labels = np.random.default_rng(0).permutation(len(known)) % 3
    answers = GraphClassifier(encoder="none").fit(known["graph"][:300], labels[:300]).explain(known["graph"][300:])
    assert (answers["label"] == labels[300:]).mean() == pytest.approx(1 / 3, abs=0.09)
    assert answers["probability"].max() < 0.65


def test_copies_of_a_text_do_not_vouch_for_each_other(known):
    labels = np.random.default_rng(0).integers(2, size=80).tolist()
    graphs = known["graph"][:80].tolist()
    fitted = GraphClassifier(encoder="none").fit(graphs * 4, labels * 4)
    assert fitted.predict_proba(known["graph"][80:200]).max(axis=1).mean() < 0.7


def test_a_retweet_is_a_copy():
    first, retweet, other = copies(graphs_of(["So good http://a.b/1", "RT @x: so  GOOD http://a.b/2", "So bad"], "en"))
    assert first == retweet != other


def test_links_mentions_numbers_and_elongations_are_evened_out():
    posts = as_posts(stream(graphs_of(["@anna sooooo GOOD 2024 https://example.org/x"], "en")))
    assert [posts.names[term] for term in posts.walk] == ["@user", "soo", "good", "0", "http"]


def test_negation_ends_with_its_clause_and_its_text():
    posts = as_posts(stream(graphs_of(["not very good, but cheap. never", "fine"], "en")))
    assert [posts.names[term] for term in posts.walk[negated(posts, "en")]] == ["very", "good"]


def test_a_groups_name_is_masked():
    (graph,) = graphs_of(["I love #TaylorSwift and Taylor Swift's swiftness"], "en")
    assert masked(graph, "taylor swift").text == "I love it and it's swiftness"


def test_labelling_for_an_f1_beats_the_likeliest_label_where_a_class_is_rare():
    random = np.random.default_rng(0)
    chance = random.beta(1, 6, 5000)
    probabilities, truth = np.column_stack([1 - chance, chance]), random.random(5000) < chance
    plain, tuned = (own.apply(probabilities) for own in (Choice.likeliest(2), Choice.for_f1(probabilities, np.ones(2))))
    assert f1_score(truth, tuned, average="macro") > f1_score(truth, plain, average="macro") + 0.05


def test_only_members_that_help_are_kept():
    random = np.random.default_rng(0)
    targets = np.eye(3)[random.integers(3, size=600)]
    scores = [strength * targets + random.normal(size=targets.shape) for strength in (0, 1, 0, 1.5)]
    assert best_members(scores, [True] * 4, targets, np.zeros(3)) == [3, 1]


def test_a_label_with_one_text_is_still_a_class(known):
    fitted = GraphClassifier([PostViews()]).fit(known["graph"][:41], [*known["label"][:40], "rare"])
    assert "rare" in fitted.classes_
    assert np.allclose(fitted.predict_proba(known["graph"][41:50]).sum(axis=1), 1)


def test_the_metric_of_the_poles_needs_poles(known):
    with pytest.raises(WordweftError, match="positive and negative"):
        GraphClassifier(metric="f1-pn").fit(known["graph"][:20], ["a", "b"] * 10)


def drawn(random, groups, size):
    """Groups with any share of two classes, and a middling classifier's probabilities for their texts."""
    numbers = np.repeat(np.arange(groups), size)
    classes = (random.random(len(numbers)) < random.beta(1, 1, groups)[numbers]).astype(np.intp)
    chance = 1 / (1 + np.exp(-1.5 * (random.normal(size=len(numbers)) + 1.5 * classes - 0.75)))
    return np.column_stack([1 - chance, chance]), classes, numbers


@pytest.mark.parametrize("grouped", [True, False])
def test_intervals_of_shares_cover_the_truth_nine_times_in_ten(grouped):
    random = np.random.default_rng(0)
    probabilities, classes, groups = drawn(random, 60, 80)
    fitted = fit_shares(probabilities, classes, groups if grouped else None, 0)
    probabilities, classes, groups = drawn(random, 400, 80)
    (share, low, high), truth = fitted.apply(probabilities, groups), np.bincount(groups, classes) / 80
    assert 0.84 < np.mean((low[:, 1] <= truth) & (truth <= high[:, 1])) < 0.97
    counted = np.bincount(groups, probabilities.argmax(axis=1)) / 80
    assert np.abs(share[:, 1] - truth).mean() < 0.7 * np.abs(counted - truth).mean()


@pytest.mark.parametrize("grouped", [True, False])
def test_three_shares_follow_a_shift_overall_and_by_group(grouped, known, reviews):
    quantifier = GraphQuantifier(GraphClassifier([PostViews()]))
    quantifier.fit(known["graph"], known["label"], known["product"] if grouped else None)
    asked = reviews(400, seed=1, products=3, noise=0.2)
    graphs = graphs_of(asked["text"].tolist(), "en")
    found = quantifier.predict(graphs, asked["product"]).pivot(index="group", columns="label", values="share")
    assert np.abs(found - pd.crosstab(asked["product"], asked["label"], normalize="index")).to_numpy().mean() < 0.06
    overall = quantifier.predict(graphs).set_index("label")["share"]
    assert overall.to_dict() == pytest.approx(asked["label"].value_counts(normalize=True).to_dict(), abs=0.06)
