// Returns the properties of the corpus $name, or of every corpus if that is null.
MATCH (corpus:WeftCorpus) WHERE $name IS NULL OR corpus.name = $name
RETURN properties(corpus) AS corpus
