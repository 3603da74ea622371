// Passages that use $word
MATCH (corpus:WeftCorpus {name: $corpus})-[has:HAS]->(document)-[:READS]->(text) WHERE $word IN text.names
WITH corpus, has, document, text LIMIT 20
WITH corpus, has, document, text,
     text.starts[[i IN range(0, size(text.walk) - 1) WHERE text.names[text.walk[i]] = $word][0]] AS start
RETURN substring(text.text, CASE WHEN start > 80 THEN start - 80 ELSE 0 END, 180) AS passage, corpus, has, document
