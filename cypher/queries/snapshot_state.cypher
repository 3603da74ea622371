// Returns what changes when a lasting corpus's documents, or the stored graphs, do. No parameters.
MATCH (corpus:WeftCorpus)-[:HAS]->(document) WHERE corpus.owner IS NULL
RETURN document.key AS key, document.stamp AS stamp ORDER BY key
UNION ALL
MATCH (build:WeftBuild) WHERE build.status IN ['current', 'outdated']
RETURN build.id AS key, build.status AS stamp ORDER BY key
