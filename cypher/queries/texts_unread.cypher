// Returns the hash and size of each text that has lost a reader since the last sweep. No parameters.
MATCH (text:WeftUnread)
RETURN text.hash AS hash, text.tokens AS tokens
ORDER BY hash
