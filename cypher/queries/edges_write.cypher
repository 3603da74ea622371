// Creates the edges in $rows. A row has a graph's key, its `edges` as [source, target, kind, count], and
// `kinds` as [type, properties]. Returns nothing.
UNWIND $rows AS row
MATCH (graph:WeftGraph {key: row.key})
WITH row.edges AS edges, row.kinds AS kinds,
     COLLECT { MATCH (graph)-[:CONTAINS]->(word) RETURN word ORDER BY word.index } AS words
FOREACH (edge IN edges | FOREACH (source IN [words[edge[0]]] | FOREACH (target IN [words[edge[1]]] |
  CREATE (source)-[made:$(kinds[edge[2]][0]) {count: edge[3]}]->(target)
  SET made += kinds[edge[2]][1])))
