import pickle
from itertools import cycle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import cross_val_score

from wordweft import GraphAttributor, WordweftError
from wordweft.analytics import panel, ridge, space
from wordweft.ingest.annotator import graphs_of

PRESIDENTS = ["Eisenhower", "Reagan", "Clinton", "Obama"]


@pytest.fixture(scope="module")
def speeches(addresses):
    """Six addresses by each president, without their ritual openings."""
    return {name: graphs_of([text[2000:14000] for text in addresses(name)[-6:]], "en") for name in PRESIDENTS}


def taken(speeches, which):
    """Graphs and their authors. `which` is a slice, or one for each president."""
    slices = which if isinstance(which, list) else [which] * len(speeches)
    pairs = [(graph, name) for name, own in zip(speeches, slices, strict=True) for graph in speeches[name][own]]
    return [graph for graph, _ in pairs], [name for _, name in pairs]


@pytest.fixture(scope="module")
def model(speeches):
    return GraphAttributor().fit(*taken(speeches, slice(4)))


def test_held_out_addresses_go_to_their_presidents(model, speeches):
    graphs, authors = taken(speeches, slice(4, 6))
    answers = model.explain(graphs)
    assert answers["author"].tolist() == authors
    assert 0.8 < answers["probability"].median() <= answers["probability"].max() < 0.97
    assert not answers["unlike_all"].any()
    assert np.allclose(model.predict_proba(graphs).sum(axis=1), 1)
    assert np.allclose(model.predict_proba(graphs).max(axis=1), answers["probability"])


def test_the_evidence_is_in_the_text_and_finds_a_habit(speeches):
    graphs, authors = taken(speeches, slice(3))
    habit = [g.text.replace(" while ", " and ").replace(" and ", " whilst ", 9) for g in speeches["Reagan"][:4]]
    known = [habit.pop() if author == "Reagan" else graph for graph, author in zip(graphs, authors, strict=True)]
    (answer,) = GraphAttributor("en").fit(known, authors).explain(habit).itertuples()
    assert "whilst" in answer.words
    assert all(word in habit[0] for word in answer.words)
    assert len(answer.pairs) == 5


def test_one_text_an_author_earns_little_certainty(speeches):
    graphs, authors = taken(speeches, slice(4, 6))
    answers = GraphAttributor().fit(*taken(speeches, slice(3, 4))).explain(graphs)
    assert (answers["author"] == authors).mean() >= 0.75
    assert (answers["probability"] < 0.7).all()
    assert not answers["tested"].any()


def test_the_author_with_most_text_does_not_take_all(speeches):
    graphs, authors = taken(speeches, slice(5, 6))
    unequal = taken(speeches, [slice(5), slice(4, 5), slice(5), slice(4, 5)])
    assert GraphAttributor().fit(*unequal).predict(graphs).tolist() == authors


def test_parts_of_one_work_do_not_vouch_for_each_other(speeches):
    graphs, authors = taken(speeches, slice(1))
    parts, named = [part for graph in graphs for part in graph.split(4)], np.repeat(authors, 4)
    assert not GraphAttributor().fit(parts, named, works=named).calibration_.tests.any()


def test_shuffled_authors_get_low_probabilities(speeches):
    graphs, authors = taken(speeches, slice(5))
    model = GraphAttributor().fit(graphs, np.random.default_rng(0).permutation(authors))
    assert model.predict_proba(taken(speeches, slice(5, 6))[0]).max() < 0.7


def test_a_text_of_another_kind_is_unlike_every_candidate(model):
    recipe = "Peel the onions and chop them finely. Melt the butter, add the rice, and stir it until it shines. "
    chat = "lol u coming tonite?? idk man, mom's mad at me again... she took my phone, so lame. ok ttyl! "
    assert model.explain([recipe * 30, chat * 30])["unlike_all"].all()


def test_function_words_dissent_when_the_subject_is_borrowed(model, speeches):
    frame, subject = speeches["Eisenhower"][5], speeches["Obama"][3]
    borrowed = {}
    for term in subject.walk:
        borrowed.setdefault(subject.tags[term], []).append(subject.names[term])
    assert model.explain([frame])["function_words_favour"].isna().all()
    supply = {tag: cycle(words) for tag, words in borrowed.items()}
    kept = frame.stop | ~frame.is_word() | ~np.isin(frame.tags, list(supply))
    disguised = [frame.names[term] if kept[term] else next(supply[frame.tags[term]]) for term in frame.walk]
    answers = model.explain([" ".join([subject.text[:length], *disguised]) for length in range(0, 5000, 1000)])
    assert ["Obama", "Eisenhower"] in answers[["author", "function_words_favour"]].to_numpy().tolist()


def test_the_order_of_the_known_texts_changes_nothing(model, speeches):
    graphs, authors = taken(speeches, slice(4))
    unknown = taken(speeches, slice(5, 6))[0]
    reversed_model = GraphAttributor().fit(graphs[::-1], authors[::-1])
    assert np.allclose(reversed_model.predict_proba(unknown), model.predict_proba(unknown), atol=1e-3)


def test_many_samples_are_shared_among_panels(speeches, monkeypatch):
    monkeypatch.setattr(panel, "MOST_SAMPLES", 10)
    model = GraphAttributor().fit(*taken(speeches, slice(5)))
    assert len(model.panels_) > 1
    assert model.score(*taken(speeches, slice(5, 6))) == 1


def test_scoring_in_blocks_changes_nothing(model, speeches, monkeypatch):
    graphs, _ = taken(speeches, slice(5, 6))
    whole = model.predict_proba(graphs)
    monkeypatch.setattr(space, "CELLS_A_BLOCK", 1000)
    assert model.predict_proba(graphs) == pytest.approx(whole, abs=1e-4)


def test_it_is_a_scikit_learn_estimator_over_strings(model, speeches):
    graphs, authors = taken(speeches, slice(3))
    assert cross_val_score(clone(model), [graph.text[:6000] for graph in graphs], authors, cv=3).mean() > 0.7
    assert pickle.loads(pickle.dumps(model)).predict(graphs).tolist() == authors


@pytest.mark.parametrize(
    ("texts", "authors", "cause"),
    [
        ("one string", ["a"], "list of texts"),
        (["a", None], ["a", "b"], "list of texts"),
        (["a", "b"], ["a"], "needs one author"),
        (["a", "b"], ["a", "a"], "two candidates"),
        (["a", " "], ["a", "b"], "number 2 is empty"),
    ],
)
def test_bad_input_is_refused(texts, authors, cause):
    with pytest.raises(WordweftError, match=cause):
        GraphAttributor("en").fit(texts, authors)


def test_held_out_scores_are_those_of_a_ridge_fitted_without_the_group():
    points = np.random.default_rng(0).normal(size=(12, 30))
    gram, classes, groups = points @ points.T, np.arange(12) % 3, np.arange(12) // 2
    refitted = np.zeros((12, 3))
    for group in range(6):
        kept = groups != group
        peer = KernelRidge(alpha=ridge.PENALTY, kernel="precomputed")
        peer.fit(gram[kept][:, kept] + 1, np.eye(3)[classes[kept]])
        refitted[~kept] = peer.predict(gram[~kept][:, kept] + 1)
    _, held_out = ridge.fit_ridge(gram, classes, groups)
    # Each class's scores are then shifted and scaled.
    assert np.allclose([np.corrcoef(held_out[:, c], refitted[:, c])[0, 1] for c in range(3)], 1)
