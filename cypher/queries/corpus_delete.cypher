// Deletes the corpus $name unless it has documents. Returns nothing.
MATCH (corpus:WeftCorpus {name: $name})
// This takes the corpus's lock before its documents are counted.
SET corpus.name = $name
WITH corpus WHERE NOT EXISTS { (corpus)-[:HAS]->() }
DELETE corpus
