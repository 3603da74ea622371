import io

import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.database.connection import Connection
from wordweft.verbs.grouping import _dates

QUICK = {"encoder": "none", "language": "en"}


@pytest.fixture(scope="module")
def files(reviews, tmp_path_factory):
    """One table whose last 60 labels are blank, and a labelled one of other products."""
    folder, table = tmp_path_factory.mktemp("reviews"), reviews(240)
    table.assign(label=table["label"][:180]).to_csv(folder / "some.csv", index=False)
    reviews(90, seed=1, products=3).to_csv(folder / "other.csv", index=False)
    return folder / "some.csv", folder / "other.csv"


def test_one_table_gets_its_blank_labels_and_can_keep_its_columns(files, reviews, cli):
    ran = cli("classify", files[0], "--explain", "--keep-columns", "--format", "csv")
    found, truth = pd.read_csv(io.StringIO(ran.out)), reviews(240)[180:].reset_index(drop=True)
    assert found["document"].tolist() == list(range(181, 241))
    assert found[truth.columns].equals(truth)
    assert found["words"].notna().all()
    assert "graph views, a lexicon, the encoder minilm" in ran.err


def test_the_rows_worth_labelling_are_the_unfamiliar_ones(reviews):
    table = reviews(120)
    strange = pd.DataFrame({"text": ["Quite a thing.", "quite  a thing.", "Wonderful, awful."]})
    found = wordweft.classify(pd.concat([table.assign(label=table["label"][:100]), strange]), to_label=2, **QUICK)
    assert set(found["text"]) == {"Quite a thing.", "Wonderful, awful."}


def test_a_saved_model_answers_as_its_texts_do(files, tmp_path):
    direct = wordweft.classify(*files, save=tmp_path / "model", encoder="none")
    pd.testing.assert_frame_equal(wordweft.classify(tmp_path / "model", files[1]), direct)
    with pytest.raises(WordweftError, match="`quantify` cannot use"):
        wordweft.quantify(tmp_path / "model", files[1])


def test_a_failed_download_is_an_error_and_never_another_model(files, spawn, served, tmp_path):
    from wordweft.database import settings

    for kept in settings.cache().iterdir():
        if kept.name != "encoders":
            (tmp_path / kept.name).symlink_to(kept)
    hub = {"HF_ENDPOINT": served(tmp_path / "nothing"), "HF_HOME": str(tmp_path / "hub")}
    process = spawn("classify", files[0], WORDWEFT_CACHE=str(tmp_path), **hub)
    out, err = process.communicate()
    assert (process.returncode, out) == (1, "")
    assert "Could not load the model" in err


def test_stars_are_ordered(reviews):
    table = reviews(120, noise=0.1).replace({"label": {"negative": "1", "neutral": "3", "positive": "5"}})
    found = wordweft.evaluate("classify", table, folds=2, **QUICK).set_index("metric")["value"]
    assert found["mean absolute error"] < 0.6


def test_spanish_is_learnt_with_its_own_lexicon_and_vectors():
    things = ["comida", "película", "música", "casa", "ciudad", "fiesta"]
    opinions = {"positivo": ["muy buena", "maravillosa", "genial"], "negativo": ["muy mala", "horrible", "un asco"]}
    rows = [(f"La {t} es {o}.", label) for label, own in opinions.items() for o in own for t in things]
    asked = pd.DataFrame({"text": ["El viaje fue fantástico.", "El viaje fue espantoso."]})
    found = wordweft.classify(pd.DataFrame(rows, columns=["text", "label"]), asked, language="es")
    assert found["label"].tolist() == ["positivo", "negativo"]


def test_a_column_of_ids_is_refused_as_labels(reviews):
    with pytest.raises(WordweftError, match="cannot be classes"):
        wordweft.classify(reviews(30).assign(label=range(30)), reviews(3), **QUICK)


@pytest.mark.parametrize("method", ["class-centralities", "class-dice"])
def test_the_papers_methods_label_short_texts_without_a_round_trip_each(method, files, reviews, monkeypatch):
    queries, run = [], Connection.run

    def counting(*arguments, **parameters):
        queries.append(arguments[1])
        return run(*arguments, **parameters)

    monkeypatch.setattr(Connection, "run", counting)
    found = wordweft.classify(files[0], reviews(600, seed=2), method=method, language="en")
    assert (found["label"] == reviews(600, seed=2)["label"]).mean() > 0.7
    assert 0 < len(queries) < 200


def test_the_evolved_formulas_can_be_read(files, reviews, tmp_path):
    found = wordweft.classify(*files, method="evolved", budget=1, formula=tmp_path / "f.txt", encoder="none")
    assert (found["label"] == reviews(90, seed=1, products=3)["label"]).mean() > 0.8
    lines = (tmp_path / "f.txt").read_text().splitlines()
    assert lines[0].startswith("model1: PostViews(")
    assert [line.partition(" = ")[0] for line in lines[-3:]] == ["negative", "neutral", "positive"]


def test_auto_keeps_the_methods_that_help(reviews, tmp_path):
    found = wordweft.classify(reviews(40), reviews(30, 1), method="auto", save=tmp_path / "model", **QUICK)
    assert (found["label"] == reviews(30, 1)["label"]).mean() > 0.7
    assert len(wordweft.load_model(tmp_path / "model").members_) < 6


def test_shares_by_month_count_the_labelled_rows_as_they_are(files, reviews):
    found = wordweft.quantify(files[0], by="date", period="month", encoder="none").set_index(["group", "label"])
    table = reviews(240)
    truth = pd.crosstab(table["date"].str[:7], table["label"], normalize="index").stack()
    assert found["share"].to_dict() == pytest.approx(truth.to_dict(), abs=0.03)
    assert (found["high"] - found["low"]).between(0, 0.15).all()
    assert set(found["texts"]) == {80}


@pytest.mark.parametrize("values", [["2024-02-13"], ["13/02/2024"], ["02/13/2024"], ["13 Feb 2024"], ["2024/02/13"]])
def test_dates_are_read_as_people_write_them(values):
    assert _dates(values, "here")[0].strftime("%Y-%m-%d") == "2024-02-13"


@pytest.mark.parametrize(("values", "message"), [(["01/02/2024"], "day first"), (["2024-01-01", "soon"], "soon")])
def test_doubtful_dates_are_refused(values, message):
    with pytest.raises(WordweftError, match=message):
        _dates(values, "here")


def test_evaluation_gives_a_confusion_matrix_and_errors_of_shares(files, reviews, tmp_path):
    wordweft.evaluate("classify", *files, confusion=tmp_path / "c.csv", encoder="none")
    confusion = pd.read_csv(tmp_path / "c.csv").set_index("truth").drop(columns="method")
    assert confusion.sum(axis=1).to_dict() == reviews(90, seed=1, products=3)["label"].value_counts().to_dict()
    shares = wordweft.evaluate("quantify", *files, by="product", encoder="none").set_index("metric")["value"]
    assert shares["absolute error"] < 0.08


def test_duplicates_stay_on_one_side_of_a_split(reviews):
    table = reviews(60).assign(label=["a", "b"] * 30)
    found = wordweft.evaluate("classify", pd.concat([table] * 4), folds=3, **QUICK).set_index("metric")["value"]
    assert found["accuracy"] < 0.7


def test_sentiment_needs_no_labels_and_says_so():
    texts = ["I looooove it 😍", "Not good &amp; overpriced :(", "It came on Monday.", "It is blorpy.", "#awful"]
    found = wordweft.sentiment(pd.DataFrame({"text": texts}), lexicon={"blorpy": -1}, language="en")
    assert found["label"].tolist() == ["positive", "negative", "neutral", "negative", "negative"]
    assert set(found["based_on"]) == {"a lexicon, not fitted to your data"}


def test_sentiment_refuses_a_language_without_a_lexicon():
    with pytest.raises(WordweftError, match="no lexicon for sw"):
        wordweft.sentiment(pd.DataFrame({"text": ["Nzuri sana."]}), language="sw")
