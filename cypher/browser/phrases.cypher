// The commonest noun phrases of $document
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->(:WeftDocument {name: $document})-[:READS]->(text)
MATCH (text)-[:CONTAINS]->(first)-[phrase:CHUNK {tag: 'NP'}]->(last)
WHERE first.pos IN ['ADJ', 'NOUN', 'PROPN']
RETURN first, phrase, last ORDER BY phrase.count DESC, last.count DESC LIMIT 20
