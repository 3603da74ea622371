// Returns the name of each projection that begins with $prefix.
CALL gds.graph.list() YIELD graphName WHERE graphName STARTS WITH $prefix
RETURN graphName AS name
