// The longest documents
MATCH (corpus:WeftCorpus {name: $corpus})-[has:HAS]->(document)-[:READS]->(text)
RETURN corpus, has, document ORDER BY text.tokens DESC LIMIT 25
