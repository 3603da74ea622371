// Creates the constraints and marks the database with the format's $version. One statement at a time.
CREATE CONSTRAINT weft_schema IF NOT EXISTS FOR (schema:WeftSchema) REQUIRE schema.version IS UNIQUE;
CREATE CONSTRAINT weft_corpus IF NOT EXISTS FOR (corpus:WeftCorpus) REQUIRE corpus.name IS UNIQUE;
CREATE CONSTRAINT weft_document IF NOT EXISTS FOR (document:WeftDocument) REQUIRE document.key IS UNIQUE;
CREATE CONSTRAINT weft_text IF NOT EXISTS FOR (text:WeftText) REQUIRE text.hash IS UNIQUE;
CREATE CONSTRAINT weft_build IF NOT EXISTS FOR (build:WeftBuild) REQUIRE build.name IS UNIQUE;
CREATE CONSTRAINT weft_graph IF NOT EXISTS FOR (graph:WeftGraph) REQUIRE graph.key IS UNIQUE;
CREATE CONSTRAINT weft_answer IF NOT EXISTS FOR (answer:WeftAnswer) REQUIRE answer.key IS UNIQUE;
CREATE INDEX weft_answers IF NOT EXISTS FOR (answer:WeftAnswer) ON (answer.corpus);
MERGE (:WeftSchema {version: $version})
