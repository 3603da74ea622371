// Returns the $top most alike pairs among the first $size vertices of the projection $name or, unless $words
// is null, those that are most alike to each of these. Takes GDS's $settings.
CALL gds.nodeSimilarity.stream($name, $settings) YIELD node1, node2, similarity
WHERE node1 < $size AND ($words IS NULL OR node1 IN $words)
WITH DISTINCT CASE WHEN $words IS NULL AND node2 < node1 THEN [node2, node1] ELSE [node1, node2] END AS pair, similarity
RETURN pair[0] AS word, pair[1] AS other, similarity
ORDER BY similarity DESC, word, other
LIMIT $top * coalesce(size($words), 1)
