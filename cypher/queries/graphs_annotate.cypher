// Gives the graph that each of $rows names by its key the row's properties. Returns nothing.
UNWIND $rows AS row
MATCH (graph:WeftGraph {key: row.key})
SET graph += row.properties
