// Deletes a transaction's worth of the graphs of the build $id. Returns how many graphs it found.
MATCH (:WeftBuild {id: $id})-[:MADE]->(graph)
WITH graph LIMIT 200
WITH collect(graph) AS graphs
CALL (graphs) {
  UNWIND graphs AS graph
  MATCH (graph)-[:CONTAINS]->(word)
  WITH word LIMIT 3000
  DETACH DELETE word
}
CALL (graphs) {
  UNWIND graphs AS graph
  WITH graph WHERE NOT EXISTS { (graph)-[:CONTAINS]->() }
  DETACH DELETE graph
}
RETURN size(graphs) AS graphs
