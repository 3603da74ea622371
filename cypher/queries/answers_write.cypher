// Stores $rows as answers of $task, each for its document or else for $corpus. Returns nothing.
MATCH (corpus:WeftCorpus {name: $corpus})
UNWIND $rows AS row
OPTIONAL MATCH (document:WeftDocument {key: row.document})
MERGE (answer:WeftAnswer {key: row.key})
ON CREATE SET answer.corpus = $corpus, answer.task = $task, answer.name = row.name
WITH coalesce(document, corpus) AS owner, answer, row
CREATE (owner)-[got:GOT]->(answer)
SET got = row.properties
