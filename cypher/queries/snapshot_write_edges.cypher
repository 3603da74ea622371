// Creates an edge for each of $rows: a source's id, a type, a target's id and properties. Returns nothing.
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[2]
CREATE (source)-[edge:$(row[1])]->(target)
SET edge = row[3]
