// How the sentences of $document begin and end
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->(:WeftDocument {name: $document})-[:READS]->(text)
MATCH (text)-[:CONTAINS]->(first)-[sentence:SENTENCE]->(last)
RETURN first, sentence, last ORDER BY first.count DESC, sentence.count DESC LIMIT 25
