// Predicted links
// First run: wordweft graph links CORPUS --no-stop-words
MATCH (:WeftBuild {corpus: $corpus, status: 'current'})-[:MADE]->(graph)
MATCH (graph)-[:CONTAINS]->(a)-[link:PREDICTED]->(b)
RETURN a, link, b ORDER BY link.score DESC LIMIT 20
