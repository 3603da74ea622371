// Returns the vertices of the projection $name, and for each its core number. Takes GDS's $settings.
CALL gds.kcore.stream($name, $settings) YIELD nodeId, coreValue
RETURN collect(nodeId) AS vertices, collect(coreValue) AS values
