// Links graphs and their words to their documents. Each of $rows has a graph's key, and `uses` as
// [a document's key, a list of [word, count]]. Returns nothing.
UNWIND $rows AS row
MATCH (graph:WeftGraph {key: row.key})
WITH graph, row.uses AS uses,
     COLLECT { MATCH (graph)-[:CONTAINS]->(word) RETURN word ORDER BY word.index } AS words
CALL (graph, uses) {
  UNWIND uses AS used
  MATCH (document:WeftDocument {key: used[0]})
  CREATE (graph)-[:FROM]->(document)
  RETURN collect([document, used[1]]) AS found
}
FOREACH (used IN found | FOREACH (document IN [used[0]] | FOREACH (pair IN used[1] | FOREACH (word IN [words[pair[0]]] |
  CREATE (word)-[:USED_IN {count: pair[1]}]->(document)))))
