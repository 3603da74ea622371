// Returns the labels and properties of the nodes with these $ids.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
RETURN id, labels(node) AS labels, properties(node) AS properties
