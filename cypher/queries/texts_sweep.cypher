// Deletes those of the texts in $hashes that no document reads, with their terms. Returns nothing.
MATCH (text:WeftText) WHERE text.hash IN $hashes
// This takes the text's lock, so a reader that is being added is either seen below or made to try again.
REMOVE text:WeftUnread
WITH text WHERE NOT EXISTS { (text)<-[:READS]-() }
CALL (text) {
  MATCH (text)-[:CONTAINS]->(term)
  DETACH DELETE term
}
DELETE text
