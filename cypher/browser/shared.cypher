// The content words that the two largest authors share
// First run: wordweft graph build CORPUS --by author --no-stop-words
MATCH (build:WeftBuild {corpus: $corpus, status: 'current'})-[:MADE]->(graph)
WHERE build.recipe CONTAINS '"stop_words": false' AND COUNT { (build)-[:MADE]->() } > 1
WITH build, graph ORDER BY graph.vertices DESC
WITH build, collect(graph)[..2] AS both LIMIT 1
UNWIND both AS graph
MATCH path = (graph)-[:CONTAINS]->(word)
WITH word.name AS name, collect(path) AS paths, min(word.count) AS least WHERE size(paths) = 2
WITH paths ORDER BY least DESC LIMIT 12
UNWIND paths AS path
RETURN path
