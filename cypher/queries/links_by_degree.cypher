// Returns the $count unlinked pairs of candidates with the highest product of degrees. $neighbours lists each
// candidate's, and $candidates those next to each word.
UNWIND range(0, size($neighbours) - 1) AS word
UNWIND range(0, word - 1) AS other
WITH word, other, toFloat(size($neighbours[word]) * size($neighbours[other])) AS score
WHERE score > 0 AND NOT other IN $candidates[word]
RETURN word, other, score
ORDER BY score DESC, word, other
LIMIT $count
