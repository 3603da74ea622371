// Returns the documents of $corpus in order, each with what is known of its text.
// A $source or a $name narrows them.
MATCH (:WeftCorpus {name: $corpus})-[:HAS]->(document)-[:READS]->(text)
WHERE ($source IS NULL OR document.source = $source) AND ($name IS NULL OR document.name = $name)
RETURN properties(document) AS document, text.hash AS hash, text.language AS language,
       text.annotator AS annotator, text.tokens AS tokens
ORDER BY document.source, document.file, document.row
