// Returns the statement that makes each index that is neither ours nor a constraint's nor built in. No parameters.
SHOW INDEXES YIELD name, type, owningConstraint, createStatement
WHERE NOT name STARTS WITH 'weft_' AND owningConstraint IS NULL AND type <> 'LOOKUP'
RETURN createStatement
