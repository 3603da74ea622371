// Returns the vertices of the projection $name, and for each its harmonic centrality. Takes GDS's $settings.
CALL gds.closeness.harmonic.stream($name, $settings) YIELD nodeId, score
RETURN collect(nodeId) AS vertices, collect(score) AS values
