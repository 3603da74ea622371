// Returns the vertices of the projection $name, and for each its degree. Takes GDS's $settings.
CALL gds.degree.stream($name, $settings) YIELD nodeId, score
RETURN collect(nodeId) AS vertices, collect(score) AS values
