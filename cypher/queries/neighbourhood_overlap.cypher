// Returns, as three lists, each left and right vertex that share neighbours, and their similarity by $method.
// $pairs lists each left vertex's word pairs, and $holders each word pair's right vertices. $left_degrees and
// $right_degrees count all of a vertex's neighbours, shared or not.
UNWIND range(0, size($pairs) - 1) AS left
UNWIND $pairs[left] AS pair
UNWIND $holders[pair] AS right
WITH left, right, count(*) AS shared
WITH left, right, toFloat(shared) AS shared, $left_degrees[left] AS a, $right_degrees[right] AS b
RETURN collect(left) AS lefts, collect(right) AS rights, collect(CASE $method
  WHEN 'dice' THEN 2 * shared / (a + b)
  WHEN 'jaccard' THEN shared / (a + b - shared)
  WHEN 'overlap' THEN shared / CASE WHEN a < b THEN a ELSE b END
  WHEN 'cosine' THEN shared / sqrt(a * b)
END) AS similarities
