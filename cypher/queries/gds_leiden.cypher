// Returns the vertices of the projection $name, and for each its community. Takes GDS's $settings.
CALL gds.leiden.stream($name, $settings) YIELD nodeId, communityId
RETURN collect(nodeId) AS vertices, collect(communityId) AS values
