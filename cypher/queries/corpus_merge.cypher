// Creates the corpus $name if it is new, and gives it $properties. Returns nothing.
MERGE (corpus:WeftCorpus {name: $name})
SET corpus += $properties
