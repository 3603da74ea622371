// Returns the predicted edges of the build $id, by the places of their graph and their words.
MATCH (:WeftBuild {id: $id})-[:MADE]->(graph)-[:CONTAINS]->(source)-[edge:PREDICTED]->(target)
RETURN graph.index, source.index, target.index, type(edge), edge.method, edge.round, edge.score
