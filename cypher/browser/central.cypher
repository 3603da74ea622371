// The most central words
// First run: wordweft measure CORPUS --by label --no-stop-words --words --measures pagerank --write
MATCH (:WeftBuild {corpus: $corpus, status: 'current'})-[:MADE]->(graph)
WHERE EXISTS { (graph)-[:CONTAINS]->(word) WHERE word.pagerank IS NOT NULL }
WITH graph ORDER BY graph.vertices DESC LIMIT 1
WITH COLLECT { MATCH (graph)-[:CONTAINS]->(word) RETURN word ORDER BY word.pagerank DESC LIMIT 20 } AS words
UNWIND words AS word
OPTIONAL MATCH (word)-[edge]->(other:WeftWord) WHERE other IN words
RETURN word, edge, other ORDER BY edge.count DESC LIMIT 100
