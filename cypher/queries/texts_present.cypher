// Returns those of $hashes whose text is stored.
MATCH (text:WeftText) WHERE text.hash IN $hashes
RETURN text.hash AS hash
