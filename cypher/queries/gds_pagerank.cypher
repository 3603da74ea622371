// Returns the vertices of the projection $name, and for each its PageRank. Takes GDS's $settings.
CALL gds.pageRank.stream($name, $settings) YIELD nodeId, score
RETURN collect(nodeId) AS vertices, collect(score) AS values
