// Returns a row for each corpus but the scratch ones, with its size and languages. No parameters.
MATCH (corpus:WeftCorpus) WHERE corpus.owner IS NULL
OPTIONAL MATCH (corpus)-[:HAS]->(document)-[:READS]->(text)
RETURN corpus.name AS corpus, count(document) AS documents, sum(text.tokens) AS tokens,
       collect(DISTINCT text.language) AS languages
ORDER BY corpus
