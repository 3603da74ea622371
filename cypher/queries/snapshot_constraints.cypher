// Returns the statement that makes each constraint that is not ours. No parameters.
SHOW CONSTRAINTS YIELD name, createStatement WHERE NOT name STARTS WITH 'weft_'
RETURN createStatement
