import json
import shlex

import hypothesis
import neo4j.graph
import pytest
from hypothesis import strategies

import wordweft
from wordweft.cypher.browser import literal, saved_queries
from wordweft.database import server

NAME = "it's `a` {corpus} \\u0027 $word"
MOST_NODES = 50


@pytest.fixture(scope="module")
def corpus(presidents, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsed")
    for name in ("Reagan", "Obama"):
        (folder / name).mkdir()
        for at, text in enumerate(presidents[name][:3]):
            (folder / name / f"{at}.txt").write_text(text.text[:2500])
    wordweft.store(folder, corpus=NAME)
    yield folder
    wordweft.drop_corpus(NAME)


def nodes_in(rows):
    values = [value for row in rows for value in row]
    paths = [node for value in values if isinstance(value, neo4j.graph.Path) for node in value.nodes]
    return {*paths, *(value for value in values if isinstance(value, neo4j.graph.Node))}


@pytest.mark.parametrize("name", saved_queries())
def test_each_saved_query_and_search_phrase_gives_a_small_picture(name, corpus, cli, connection, tmp_path):
    if needs := saved_queries()[name].needs:
        assert cli(*(NAME if word in ("CORPUS", "KNOWN") else word for word in shlex.split(needs)[1:])).code == 0
    wordweft.browse(NAME, export=tmp_path / "queries", bloom=tmp_path / "bloom.json")
    assert 2 <= len(nodes_in(connection.run((tmp_path / "queries" / f"{name}.cypher").read_text()))) <= MOST_NODES
    (phrase,) = [own for own in json.loads((tmp_path / "bloom.json").read_text())["templates"] if own["name"] == name]
    typed = {own["name"][1:]: {"$word": "people", "$document": "Obama/1.txt"}[own["name"]] for own in phrase["params"]}
    assert nodes_in(connection.run(phrase["cypher"], **typed))


@hypothesis.settings(max_examples=40)
@hypothesis.given(strategies.lists(strategies.sampled_from(["\\", "u0027", "u", "'", '"', "\n", "$a", "é"])))
def test_a_literal_is_the_text_that_it_was_made_of(connection, pieces):
    assert connection.run(f"RETURN {literal(''.join(pieces))}")[0][0] == "".join(pieces)


def test_stored_answers_replace_earlier_ones_and_end_with_their_texts(folder, connection):
    def stored():
        match = "MATCH (d:WeftDocument {source: $source})-[:GOT]->(a {task: 'keywords'}) RETURN d.name, a.name"
        return sorted(map(tuple, connection.run(match, source=str(texts))))

    texts = folder({"a.txt": "The red zeppelin flew.", "b.txt": "A quiet harbour slept."})
    for _ in range(2):
        wordweft.keywords(texts, write=True, language="en")
    assert stored() == [("a.txt", "red zeppelin"), ("b.txt", "quiet harbour")]
    (texts / "a.txt").unlink()
    wordweft.store(texts, language="en")
    assert stored() == []
    assert not connection.run("MATCH (answer:WeftAnswer {name: 'red zeppelin'}) RETURN answer")


def test_browser_signs_in_and_draws_a_texts_graph_in_our_style(corpus, page, tmp_path):
    page.goto(wordweft.browse(NAME, open=False).set_index("query")["address"]["text"])
    page.get_by_test_id("password").fill(server.status().password)
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected as user").wait_for()
    page.wait_for_function("() => localStorage.getItem('neo4j.grass')?.includes('WeftTerm')")
    page.get_by_test_id("editor-Run").click()
    nodes = page.locator("g.node")
    nodes.first.wait_for()
    assert 10 < nodes.count() <= 25
    assert nodes.first.locator("circle.b-outline").get_attribute("fill") == "#bfe2f7"
    page.screenshot(path=tmp_path / "browser.png")
    assert [fault for fault in page.faults if fault.startswith("http")] == []
