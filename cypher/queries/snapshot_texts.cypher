// Returns the id and size of each text that a document of a lasting corpus reads. No parameters.
MATCH (corpus:WeftCorpus)-[:HAS]->()-[:READS]->(text) WHERE corpus.owner IS NULL
RETURN DISTINCT elementId(text) AS id, text.tokens AS tokens
