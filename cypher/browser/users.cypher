// The documents that use $word most
// First run: wordweft graph build CORPUS
MATCH (:WeftBuild {corpus: $corpus, status: 'current'})-[:MADE]->(graph)
MATCH (graph)-[:CONTAINS]->(word {name: toLower($word)})-[used:USED_IN]->(document)
RETURN word, used, document ORDER BY used.count DESC LIMIT 20
