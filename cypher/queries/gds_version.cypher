// Returns the version of Graph Data Science. No parameters.
RETURN gds.version() AS version
