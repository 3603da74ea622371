// Deletes the documents in $keys and marks their texts for the next sweep. Returns nothing.
MATCH (document:WeftDocument) WHERE document.key IN $keys
OPTIONAL MATCH (document)-[:READS]->(text)
SET text:WeftUnread
DETACH DELETE document
