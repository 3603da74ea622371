// Creates a graph of the build $id for each of $rows, with its words. Returns nothing.
MATCH (build:WeftBuild {id: $id})
UNWIND $rows AS row
CREATE (build)-[:MADE]->(graph:WeftGraph)
SET graph = row.properties
WITH graph, row.words AS words, row.pos AS pos, row.counts AS counts
FOREACH (i IN range(0, size(words) - 1) |
  CREATE (graph)-[:CONTAINS]->(:WeftWord {index: i, name: words[i], pos: pos[i], count: counts[i]}))
