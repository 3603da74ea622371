// Gives stored texts the other labels and properties in $rows. Returns each one's old id and its new one.
UNWIND $rows AS row
MATCH (text:WeftText {hash: row[2].hash})
SET text:$(row[1]), text += row[2]
RETURN row[0] AS old, elementId(text) AS new
