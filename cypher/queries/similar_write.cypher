// Joins the documents of $pairs, each two keys and a similarity. Returns nothing.
UNWIND $pairs AS pair
MATCH (one:WeftDocument {key: pair[0]}), (other:WeftDocument {key: pair[1]})
CREATE (one)-[:SIMILAR {similarity: pair[2]}]->(other)
