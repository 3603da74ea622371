// Projects the graph $name: an edge from each of $sources to the same place in $targets, or a lone vertex past
// its end. $undirected is ['*'] or []. Edges have a weight if $weights is not null. Returns its size.
UNWIND range(0, size($sources) - 1) AS i
WITH gds.graph.project(
  $name, $sources[i], $targets[i],
  CASE WHEN $weights IS NULL THEN {} ELSE {relationshipProperties: {weight: $weights[i]}} END,
  {undirectedRelationshipTypes: $undirected, readConcurrency: 1}
) AS graph
RETURN graph.nodeCount AS vertices
