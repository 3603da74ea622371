// Returns the vertices of the projection $name, and for each its triangles. Takes GDS's $settings.
CALL gds.triangleCount.stream($name, $settings) YIELD nodeId, triangleCount
RETURN collect(nodeId) AS vertices, collect(triangleCount) AS values
