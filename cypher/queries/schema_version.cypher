// Returns the version of the stored format, or null in a database that wordweft has not used. No parameters.
MATCH (schema:WeftSchema)
RETURN max(schema.version) AS version
