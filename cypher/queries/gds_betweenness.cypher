// Returns the vertices of the projection $name, and for each its betweenness. Takes GDS's $settings.
CALL gds.betweenness.stream($name, $settings) YIELD nodeId, score
RETURN collect(nodeId) AS vertices, collect(score) AS values
