// Removes the constraints and the mark of the format. One statement at a time. No parameters.
MATCH (schema:WeftSchema) DELETE schema;
DROP CONSTRAINT weft_schema IF EXISTS;
DROP CONSTRAINT weft_corpus IF EXISTS;
DROP CONSTRAINT weft_document IF EXISTS;
DROP CONSTRAINT weft_text IF EXISTS;
DROP CONSTRAINT weft_build IF EXISTS;
DROP CONSTRAINT weft_graph IF EXISTS;
DROP CONSTRAINT weft_answer IF EXISTS;
DROP INDEX weft_answers IF EXISTS
