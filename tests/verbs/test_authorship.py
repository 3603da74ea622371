"""verify, profile, cluster, contrast, evaluate, and attribute's further options."""

import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.io import arff

import wordweft
from wordweft import WordweftError


@pytest.fixture(scope="module")
def table(presidents):
    rows = [
        (name, number, "early" if order < 6 else "late", graph.text)
        for order, (name, own) in enumerate(presidents.items())
        for number, graph in enumerate(own)
    ]
    return pd.DataFrame(rows, columns=["author", "number", "era", "text"])


@pytest.fixture(scope="module")
def paths(table, tmp_path_factory):
    """The folder `all` has a subfolder for each president. `three` has three of them, and `last` their last texts."""
    root = tmp_path_factory.mktemp("presidents")
    for row in table.itertuples():
        chosen = row.author in ("Washington", "Coolidge", "Obama")
        for place in ["all", *(["last" if row.number == 3 else "three"] if chosen else [])]:
            (root / place / row.author).mkdir(parents=True, exist_ok=True)
            (root / place / row.author / f"{row.number}.txt").write_text(row.text)
    return root


def values(scores):
    return scores.set_index(["method", "metric"])["value"]


def test_an_open_set_answers_none_for_an_outsider(paths, table, cli, folder):
    texts = table.set_index(["author", "number"])["text"]
    recipe = "Peel the onions and chop them finely. Melt the butter, add the rice, and stir it until it shines. " * 30
    unknown = folder({"a.txt": texts["Obama", 3], "b.txt": recipe})
    inside, outside = json.loads(cli("attribute", paths / "three", unknown, "--open-set", "--format", "json").out)
    assert (inside["author"], outside["author"]) == ("Obama", None)
    assert "none of the candidates" in outside["note"]
    assert 0.5 < outside["probability"] <= 1 - outside["runner_up_probability"]
    assert inside["probability"] < wordweft.attribute(paths / "three", unknown)["probability"][0]


def test_rolling_finds_where_the_author_changes(paths, table):
    texts = table.set_index(["author", "number"])["text"]
    spliced = pd.DataFrame({"text": [texts["Washington", 3] + "\n\n" + texts["Obama", 3]]})
    answers = wordweft.attribute(paths / "three", spliced, rolling=True, window=400)
    assert answers["start"].is_monotonic_increasing
    assert answers["author"][answers["author"] != answers["author"].shift()].tolist() == ["Washington", "Obama"]


def test_a_saved_model_answers_as_its_texts_did(paths, tmp_path):
    answers = wordweft.attribute(paths / "three", paths / "last", save=tmp_path / "model", open_set=True)
    pd.testing.assert_frame_equal(wordweft.attribute(tmp_path / "model", paths / "last", open_set=True), answers)
    with pytest.raises(WordweftError, match="which `profile` cannot use"):
        wordweft.profile(tmp_path / "model", paths / "last")
    with pytest.raises(WordweftError, match="has its method and settings already"):
        wordweft.attribute(tmp_path / "model", paths / "last", method="delta")


def test_delta_writes_stylos_tables(paths, tmp_path, cli):
    (tmp_path / "words.txt").write_bytes("# mine\r\nThe\r\nof\r\n\r\nwe\r\n".encode("utf-16"))
    files = [f"--{name}={tmp_path / name}" for name in ("frequencies", "distances")]
    ran = cli(
        "attribute", paths / "three", paths / "last", "--method=delta", f"--word-list={tmp_path}/words.txt", *files
    )
    assert ran.code == 0
    assert list(pd.read_csv(tmp_path / "frequencies")) == ["document", "the", "of", "we"]
    distances = pd.read_csv(tmp_path / "distances", index_col=0)
    assert distances.shape == (12, 12)
    assert np.allclose(distances, distances.T)


def test_the_suspect_is_left_out_of_the_reference(paths, caplog, tmp_path):
    suspect, unknown = paths / "three" / "Obama", paths / "last"
    answers = wordweft.verify(suspect, unknown, reference=paths / "all", save=tmp_path / "model")
    assert "as part of the case: Coolidge, Obama, Washington" in caplog.text
    assert answers.set_index("document")["likelihood_ratio"].idxmax() == "Obama/3.txt"
    assert answers["verdict"].tolist().count("different author") == 2
    again = wordweft.verify(suspect, unknown, reference=tmp_path / "model")
    assert again["likelihood_ratio"].idxmax() == answers["likelihood_ratio"].idxmax()


@pytest.fixture
def problems(presidents, folder):
    def write(name, first):
        files, truth, listed = {}, [], list(presidents.values())
        for at, own in enumerate(listed):
            for answer, other in (("Y", own), ("N", listed[at - 6])):
                problem = f"P{at}{answer}"
                files |= {f"{problem}/known01.txt": own[first].text, f"{problem}/unknown.txt": other[first + 1].text}
                truth.append(f"{problem} {answer}\n")
        return folder({**files, "truth.txt": "".join(truth)}, name)

    return write("solved", 0), write("asked", 2)


def test_pans_problems_are_solved_and_scored(problems):
    solved, asked = problems
    answers = wordweft.verify(asked, reference=solved)
    same = answers["document"].str.endswith("Y")
    scores = values(wordweft.evaluate("verify", solved, asked))
    assert scores["graph", "auc"] > 0.8
    assert scores["graph", "false same"] == (answers["verdict"][~same] == "same author").mean()
    with pytest.raises(WordweftError, match="only the problems that are asked"):
        wordweft.verify(solved, reference=solved)


def test_traits_are_learnt_from_many_texts_an_author(table, tmp_path, caplog):
    known, asked = table[table["number"] < 3], table[table["number"] == 3][["author", "text"]]
    answers = wordweft.profile(known, asked, save=tmp_path / "model")
    assert "Not taken for traits" in caplog.text
    assert answers["author"].tolist() == asked["author"].tolist()
    assert set(answers["trait"]) == {"era"}
    assert np.mean(answers["value"].to_numpy() == table["era"][asked.index]) > 0.8
    pd.testing.assert_frame_equal(wordweft.profile(tmp_path / "model", asked), answers)


def test_weka_gets_the_features_and_the_traits(table, tmp_path):
    (tmp_path / "classes.txt").write_text("war: war, army; navy\nwork: jobs labor\n")
    options = {"arff": tmp_path / "out.arff", "word_classes": tmp_path / "classes.txt"}
    wordweft.profile(table, table[:1], traits="era", method="decision-table", **options)
    rows, header = arff.loadarff(tmp_path / "out.arff")
    assert header.names()[-3:] == ["class war", "class work", "era"]
    assert len(rows) == 12


def test_trees_hold_every_name_as_text(table, folder, tmp_path, cli):
    chosen = table[table["author"].isin(["Washington", "Obama"])]
    texts = folder({f"{row.author}'s $x$ <b>{row.number}.txt": row.text for row in chosen.itertuples()})
    ran = cli("cluster", texts, "--tree", tmp_path / "t.nwk", "--consensus", tmp_path / "c.svg", "--format", "json")
    assert [row["cluster"] for row in json.loads(ran.out)] == [1] * 4 + [2] * 4
    assert (tmp_path / "t.nwk").read_text().count("''s $x$ <b>") == 8
    drawn = [element.text for element in ElementTree.parse(tmp_path / "c.svg").iter()]
    assert "Obama's $x$ <b>0.txt" in drawn


def test_contrast_lists_each_sides_words(paths):
    words = wordweft.contrast(paths / "all" / "Obama", paths / "all" / "Washington", top=15).set_index("word")["score"]
    assert words["america"] > 0 > words["which"]
    assert len(words) == 30


def test_methods_are_compared_on_the_same_folds(paths):
    scores = wordweft.evaluate("attribute", paths / "all", method="graph,delta", folds=2)
    accuracy = scores[scores["metric"] == "accuracy"].set_index("method")
    assert (accuracy["low"] < accuracy["value"]).all()
    assert accuracy["value"].min() > 0.3
    assert accuracy["p_value"].isna().tolist() == [True, False]


def test_a_group_stays_on_one_side(table):
    doubled = pd.concat([table, table.assign(text=table["text"].str[50:])], ignore_index=True)
    doubled = doubled.assign(address=doubled.index % len(table), author=np.tile(np.arange(len(table)) % 2, 2))
    wordweft.store(doubled, corpus="doubled")
    leaky, kept = (values(wordweft.evaluate("attribute", "doubled", group=g, folds=2)) for g in (None, "address"))
    assert leaky["graph", "accuracy"] > 0.9 > 0.65 > kept["graph", "accuracy"]


def test_with_shuffled_labels_every_task_scores_at_chance(table):
    shuffled = table.assign(author=np.random.default_rng(0).permutation(table["author"]))
    attributed = values(wordweft.evaluate("attribute", shuffled, folds=2))["graph"]
    assert attributed["accuracy"] < 0.25
    verified = values(wordweft.evaluate("verify", shuffled, words=300))["graph"]
    assert verified["auc"] < 0.65
    assert verified["cllr"] > 0.9
    eras = table.assign(author=table.index, era=np.random.default_rng(0).permutation(table["era"]))
    profiled = values(wordweft.evaluate("profile", eras, traits="era"))["graph"]
    assert profiled["era accuracy"] < 0.68
    sure = "share at 90% or more"
    assert attributed[sure] == verified[sure] == profiled[f"era {sure}"] == 0
    real, chance = (values(wordweft.evaluate("cluster", own, clusters=12)).iloc[0] for own in (table, shuffled))
    assert chance < 0.45 < real


def test_hidden_edges_are_found_more_often_than_by_guessing(paths):
    scores = wordweft.evaluate("links", paths / "three", method="adamic-adar,jaccard")
    assert values(scores)["adamic-adar", "precision"] > 0.01


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("verify three/Obama last", "needs a --reference"),
        ("verify three last --reference all", "must be one person's"),
        ("verify three/Obama last/Obama --reference three", "needs at least 5"),
        ("verify three/Obama last --reference all/Reagan", "names no authors"),
        ("verify three --reference all", "not in PAN's layout"),
        ("attribute three last --method svm", "There is no method 'svm'"),
        ("attribute three last --mfw 100", "goes with --method delta"),
        ("attribute three last --method delta --open-set", "goes with --method graph"),
        ("attribute three last --save nowhere/model", "no folder"),
        ("profile three last", "labels no traits"),
        ("cluster three --tree tree.docx", "ends in .svg"),
        ("cluster last --clusters 4", "one for each cluster"),
        ("evaluate attribute last", "No author has two works"),
        ("evaluate cluster three last", "takes no test set"),
    ],
)
def test_a_mistake_gets_its_cause(paths, cli, monkeypatch, command, cause):
    monkeypatch.chdir(paths)
    ran = cli(*command.split())
    assert ran.code == 1
    assert cause in ran.err
