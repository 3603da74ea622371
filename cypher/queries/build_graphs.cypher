// Returns the name and size of each graph of the build $id.
MATCH (:WeftBuild {id: $id})-[:MADE]->(graph)
WITH graph ORDER BY graph.index
RETURN graph.name AS graph, graph.documents AS documents, graph.vertices AS vertices, graph.edges AS edges
