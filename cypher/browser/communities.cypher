// The commonest words of each community
// First run: wordweft graph communities CORPUS --no-stop-words --write
MATCH (:WeftBuild {corpus: $corpus, status: 'current'})-[:MADE]->(graph)
WHERE EXISTS { (graph)-[:CONTAINS]->(word) WHERE word.community IS NOT NULL }
WITH graph ORDER BY graph.vertices DESC LIMIT 1
MATCH (graph)-[:CONTAINS]->(word) WHERE word.community <= 6
WITH word ORDER BY word.count DESC
WITH word.community AS community, collect(word)[..5] AS words
UNWIND words AS word
OPTIONAL MATCH (word)-[edge]->(other:WeftWord) WHERE other IN words
RETURN word, edge, other
