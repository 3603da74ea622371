// Drops the projection $name if there is one. Returns its name.
CALL gds.graph.drop($name, false) YIELD graphName
RETURN graphName AS name
