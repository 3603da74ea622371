// Returns whether the server has Graph Data Science. No parameters.
SHOW PROCEDURES YIELD name WHERE name = 'gds.graph.list'
RETURN count(*) > 0 AS present
