// The neighbours of $word in the text that uses it most
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->()-[:READS]->(text) WHERE $word IN text.names
MATCH (text)-[:CONTAINS]->(word {name: $word})
WITH word ORDER BY word.count DESC LIMIT 1
MATCH (word)-[edge:NEXT]-(neighbour) WHERE neighbour.pos <> 'PUNCT'
RETURN word, edge, neighbour ORDER BY edge.count DESC LIMIT 25
