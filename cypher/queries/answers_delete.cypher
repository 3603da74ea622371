// Deletes up to $most of the stored answers of $corpus, for $task or for all if that is null. Returns how many.
CALL () {
  MATCH (answer:WeftAnswer {corpus: $corpus})<-[got:GOT]-() WHERE $task IS NULL OR answer.task = $task
  WITH answer, got LIMIT $most
  DELETE got
  WITH DISTINCT answer
  CALL (answer) {
    WITH answer WHERE NOT EXISTS { (answer)<-[:GOT]-() }
    DELETE answer
  }
  RETURN count(*) AS answers
}
CALL () {
  MATCH (:WeftCorpus {name: $corpus})-[:HAS]->(document)-[similar:SIMILAR]-()
  WHERE $task IS NULL OR ($task = 'similar' AND startNode(similar) = document)
  WITH DISTINCT similar LIMIT $most
  DELETE similar
  RETURN count(*) AS pairs
}
RETURN answers + pairs AS deleted
