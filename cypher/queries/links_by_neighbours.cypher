// Returns the $count unlinked pairs of candidates whose shared neighbours have the most $worth, divided by all
// their neighbours if $jaccard. $neighbours lists each candidate's, and $candidates those next to each word.
UNWIND range(0, size($neighbours) - 1) AS word
CALL (word) {
  UNWIND $neighbours[word] AS shared
  UNWIND $candidates[shared] AS other
  WITH shared, other WHERE other < word
  WITH other, sum($worth[shared]) AS worth WHERE NOT other IN $candidates[word]
  RETURN other,
    CASE WHEN $jaccard THEN worth / (size($neighbours[word]) + size($neighbours[other]) - worth) ELSE worth END AS score
}
RETURN word, other, score
ORDER BY toInteger(score * 1e9 + 0.5) DESC, word, other
LIMIT $count
