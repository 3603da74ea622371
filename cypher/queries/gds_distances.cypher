// Returns each vertex of the projection $name that others reach: how many do, the sum of their weighted
// distances in $unit, and the sum of the inverses of those. GDS's closeness and harmonic ignore weights.
CALL gds.allShortestPaths.stream($name, {relationshipWeightProperty: 'weight', concurrency: 1, logProgress: false})
YIELD targetNodeId, distance WHERE distance > 0 AND gds.util.isFinite(distance)
RETURN targetNodeId AS vertex, count(*) AS reach, sum(distance) / $unit AS farness, sum($unit / distance) AS harmonic
