// Returns the edges that leave the nodes with these $ids, except those to terms.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
MATCH (node)-[edge]->(target:!WeftTerm)
RETURN id AS source, type(edge) AS type, elementId(target) AS target, properties(edge) AS properties
