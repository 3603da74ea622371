// Returns the vertices of the projection $name, and for each its closeness. Takes GDS's $settings.
CALL gds.closeness.stream($name, $settings) YIELD nodeId, score
RETURN collect(nodeId) AS vertices, collect(score) AS values
