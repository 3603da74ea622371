// Creates a node for each of $rows: an old id, labels and properties. Returns the old ids and the new ones.
UNWIND $rows AS row
CREATE (node:$(row[1]))
SET node = row[2]
RETURN row[0] AS old, elementId(node) AS new
