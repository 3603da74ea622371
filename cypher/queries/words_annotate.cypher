// Gives each word of a graph its properties. Each of $rows has a graph's key and a list of them. Returns nothing.
UNWIND $rows AS row
MATCH (:WeftGraph {key: row.key})-[:CONTAINS]->(word)
SET word += row.properties[word.index]
