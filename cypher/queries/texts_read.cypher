// Returns the properties of each text in $hashes, which hold its whole graph as lists.
MATCH (text:WeftText) WHERE text.hash IN $hashes
RETURN properties(text) AS text
