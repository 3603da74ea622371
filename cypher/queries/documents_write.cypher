// Stores $texts and makes $documents of $corpus read them. Returns how many documents found their text.
// Edges come as columns that index the text's terms; $iob and $chunk_tags spell out their labels.
// A growing store's statistics would have it planned again every few seconds, to the same plan.
CYPHER replan=skip
CALL () {
  UNWIND $texts AS row
  // A call for each text, so that one which another writer has just stored gets no second set of terms.
  CALL (row) {
    MERGE (text:WeftText {hash: row.hash})
    WITH text WHERE text.annotator IS NULL
    SET text += row.properties
    WITH text, row.properties.names AS names, row.properties.pos AS pos, row.properties.tags AS tags,
         row.counts AS counts
    UNWIND range(0, size(names) - 1) AS i
    CREATE (text)-[:CONTAINS]->(term:WeftTerm {index: i, name: names[i], pos: pos[i], tag: tags[i], count: counts[i]})
    WITH collect(term) AS terms WHERE size(terms) > 0
    WITH terms, row.properties.pos AS pos, row.next[0] AS sources, row.next[1] AS targets,
         row.next[2] AS labels, row.next[3] AS counts
    FOREACH (i IN range(0, size(sources) - 1) |
      FOREACH (source IN [terms[sources[i]]] | FOREACH (target IN [terms[targets[i]]] |
        CREATE (source)-[:NEXT {count: counts[i], pos: pos[targets[i]], iob: $iob[labels[i]]}]->(target))))
    FOREACH (i IN range(0, size(row.chunk[0]) - 1) |
      FOREACH (source IN [terms[row.chunk[0][i]]] | FOREACH (target IN [terms[row.chunk[1][i]]] |
        CREATE (source)-[:CHUNK {count: row.chunk[3][i], tag: $chunk_tags[row.chunk[2][i]]}]->(target))))
    FOREACH (i IN range(0, size(row.sentence[0]) - 1) |
      FOREACH (source IN [terms[row.sentence[0][i]]] | FOREACH (target IN [terms[row.sentence[1][i]]] |
        CREATE (source)-[:SENTENCE {count: row.sentence[3][i]}]->(target))))
  }
}
MATCH (corpus:WeftCorpus {name: $corpus})
UNWIND $documents AS row
MATCH (text:WeftText {hash: row.hash})
MERGE (document:WeftDocument {key: row.properties.key})
WITH corpus, text, document, row, document.stamp IS NULL AS new
SET document = row.properties
FOREACH (_ IN CASE WHEN new THEN [1] ELSE [] END | CREATE (corpus)-[:HAS]->(document))
WITH document, text
CALL (document, text) {
  MATCH (document)-[reads:READS]->(old)
  FOREACH (_ IN CASE WHEN old <> text THEN [1] ELSE [] END | SET old:WeftUnread)
  DELETE reads
}
CREATE (document)-[:READS]->(text)
RETURN count(*) AS linked
