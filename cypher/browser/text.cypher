// The graph of the first words of $document
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->(:WeftDocument {name: $document})-[:READS]->(text)
MATCH (text)-[:CONTAINS]->(a)-[edge]->(b)
WHERE a.index IN text.walk[..25] AND b.index IN text.walk[..25]
RETURN a, edge, b LIMIT 80
