import io

import networkx as nx
import pandas as pd
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.cypher import builds, words

FILES = {"Ann/1.txt": "The cat sat. The cat ran.", "Ann/2.txt": "A cat ran off.", "Bob/1.txt": "Dogs bark at night."}
WORDS = "MATCH (:WeftBuild {name: $name})-[:MADE]->()-[:CONTAINS]->(word) RETURN word.name"


@pytest.fixture
def pets(folder):
    path = folder(FILES, "pets")
    wordweft.build_graph(path, "pets", by="author")
    return path


def stored_words(connection, name="pets"):
    return {word for (word,) in connection.run(WORDS, name=name)}


def orphans(connection):
    return connection.run("MATCH (w:WeftWord) WHERE NOT (w)<-[:CONTAINS]-()<-[:MADE]-({status: 'current'}) RETURN w")


def test_a_graph_for_each_author_is_built_listed_and_dropped(connection, pets):
    assert wordweft.list_graphs("pets").to_numpy().tolist() == [["pets/Ann", 2, 6, 6], ["pets/Bob", 1, 4, 3]]
    listed = wordweft.list_graphs().set_index("name").loc["pets"]
    assert listed.tolist() == [2, 10, 9, "current", "cooccurrence --by author", str(pets)]
    wordweft.drop_graph("pets")
    assert "pets" not in wordweft.list_graphs()["name"].tolist()
    assert not orphans(connection)
    assert len(wordweft.show_corpus(pets)) == 3


def test_a_word_leads_to_the_documents_that_use_it(connection, pets):
    used = """
    MATCH (:WeftBuild {name: 'pets'})-->()-->(:WeftWord {name: 'cat'})-[use:USED_IN]->(document)
    RETURN document.name, use.count ORDER BY document.name
    """
    assert [tuple(row) for row in connection.run(used)] == [("Ann/1.txt", 2), ("Ann/2.txt", 1)]


def test_a_large_graph_is_stored_whole_in_several_transactions(connection, folder, addresses, monkeypatch):
    monkeypatch.setattr(words, "WRITES_A_TRANSACTION", 100)
    path = folder({f"{n}.txt": text[:1500] for n, text in enumerate(addresses("Obama")[:3])})
    wordweft.build_graph(path, "large")
    edges = "MATCH (:WeftBuild {name: 'large'})-->()-->(a)-[edge:NEAR]->(b) RETURN a.name, b.name, edge.count"
    (graph,) = wordweft.read_graphs(path).values()
    assert sorted(map(tuple, connection.run(edges))) == sorted(graph.edges(data="count"))


def test_an_edit_to_a_file_reaches_its_graph_before_it_is_used(connection, pets):
    (pets / "Bob/1.txt").write_text("Wolves howl.")
    assert set(wordweft.read_graphs("pets/Bob")["Bob"]) == {"wolves", "howl"}
    assert "dogs" not in stored_words(connection) > {"wolves"}
    assert not orphans(connection)


def test_a_graph_is_emptied_with_a_notice_when_its_texts_change(connection, pets, cli):
    (pets / "Bob/1.txt").unlink()
    assert "these graphs are empty until they are next used: pets" in cli("ingest", pets).err
    assert not stored_words(connection)
    assert wordweft.list_graphs().set_index("name")["status"]["pets"] == "outdated"
    assert wordweft.measure("pets")["document"].tolist() == ["Ann"]


def test_a_graph_goes_with_its_corpus(connection, pets, cli):
    assert f"Dropped the graphs that were built from {pets}: pets" in cli("corpus", "drop", pets).err
    assert not builds.find(connection, "pets")
    assert not orphans(connection)


def test_a_build_that_fails_leaves_the_one_before(connection, pets, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(words, "_use_rows", interrupted)
    with pytest.raises(KeyboardInterrupt):
        wordweft.build_graph(pets, "pets", stems=True)
    assert "dogs" in stored_words(connection)
    assert not orphans(connection)


def test_a_default_name_replaces_no_other_graph(folder):
    path = folder(FILES, "unique")
    names = [wordweft.build_graph(path, **options)["graph"][0] for options in ({}, {"window": 3}, {})]
    assert names == ["unique-merged", "unique-merged-2", "unique-merged"]


def test_segments_are_graphs_of_their_own(pets):
    built = wordweft.build_graph(pets / "Ann/1.txt", "halves", segment=3)
    assert built["graph"].tolist() == ["halves/1.txt#1", "halves/1.txt#2"]
    assert set(wordweft.read_graphs("halves/1.txt#2")["1.txt#2"]) == {"the", "cat", "ran"}


def test_predicted_edges_are_marked_in_a_copy_and_come_back_after_an_edit(connection, pets):
    added = wordweft.predict_links("pets/Bob", method="common-neighbours", top=1, rounds=2, name="guessed")
    assert added["round"].tolist() == [1, 2]
    marked = "MATCH (:WeftBuild {name: $name})-->()-->(a)-[e:PREDICTED]->(b) RETURN a.name, b.name ORDER BY e.round"
    for edit in ("The cat slept.", "The cat woke."):
        (pets / "Ann/1.txt").write_text(edit)
        assert wordweft.measure("guessed")["edges"].tolist() == [5]
        assert list(map(list, connection.run(marked, name="guessed"))) == added[["word", "other"]].to_numpy().tolist()
    assert wordweft.measure("pets/Bob")["edges"].tolist() == [3]


def test_a_text_is_compared_with_a_stored_graph_under_its_model(pets):
    wordweft.build_graph(pets, "stemmed", by="author", stems=True)
    unknown = pd.DataFrame({"text": ["Dog barking at nights"]})
    pairs = wordweft.similar(unknown, "stemmed")
    assert pairs[["other", "similarity"]].to_numpy().tolist() == [["Bob", 1], ["Ann", 0]]
    pd.testing.assert_frame_equal(wordweft.similar(unknown, pets, by="author", stems=True), pairs)


@pytest.mark.parametrize(("suffix", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
@pytest.mark.parametrize("model", ["cooccurrence", "enriched"])
def test_an_exported_file_holds_the_graph(tmp_path, suffix, read, model):
    frame = pd.DataFrame({"text": ["Tom & Jerry <b> ran \x01 home. Tom & Jerry ran."]})
    wordweft.export_graph(frame, tmp_path / f"g.{suffix}", graph=model, language="en")
    exported, (graph,) = (
        read(tmp_path / f"g.{suffix}"),
        wordweft.read_graphs(frame, graph=model, language="en").values(),
    )
    label, word = exported.nodes(data="label"), graph.nodes(data="word")
    assert sorted(
        (label[a], label[b], own["kind"], own["weight"]) for a, b, own in exported.edges(data=True)
    ) == sorted(
        (*(word[end].replace("\x01", "\ufffd") for end in ends), own["type"], own["count"])
        for *ends, own in graph.edges(data=True)
    )


def test_an_edge_list_is_as_gephi_reads_it(pets, cli):
    edges = pd.read_csv(io.StringIO(cli("graph", "export", "pets/Ann", "--format", "csv").out))
    assert ["cat", "ran", "Undirected", 2, "Ann", "NEAR"] in edges.to_numpy().tolist()
    assert edges.columns.tolist()[:4] == ["Source", "Target", "Type", "Weight"]


def test_a_graph_becomes_a_py2neo_subgraph(pets):
    subgraph = wordweft.to_subgraph(wordweft.read_graphs("pets/Ann")["Ann"])
    assert (len(subgraph.nodes), len(subgraph.relationships), set(subgraph.types())) == (6, 6, {"NEAR"})
    assert sum(edge["count"] for edge in subgraph.relationships) == 8


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["measure", "pets/Cy"], "pets has no graph 'Cy'"),
        (["measure", "graph:none"], "no stored graph 'none'"),
        (["measure", "pets", "--window", "5"], "was built as cooccurrence --by author"),
        (["measure", "pets", "--by", "author"], "--by does not apply to a stored graph"),
        (["graph", "drop", "pets/Ann"], "Give that name alone"),
        (["graph", "links", "pets", "--name", "a/b"], "no slash"),
        (["graph", "links", "pets", "--method", "magic"], "There are: common-neighbours"),
        (["graph", "export", "pets", "--output", "pets.png"], "no format 'png'"),
        (["similar", "pets", "--word", "unicorn"], "'unicorn' is not a word of pets"),
    ],
)
def test_a_mistake_names_its_cause(pets, cli, arguments, cause):
    ran = cli(*arguments)
    assert ran.code == 1
    assert cause in ran.err


def test_a_dataframes_graph_is_not_stored():
    with pytest.raises(WordweftError, match="A DataFrame is not kept"):
        wordweft.build_graph(pd.DataFrame({"text": ["Secret words"]}))
