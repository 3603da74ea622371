// The documents that are most alike
// First run: wordweft similar CORPUS --write
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->(one)-[similar:SIMILAR]->(other)
RETURN one, similar, other ORDER BY similar.similarity DESC LIMIT 25
