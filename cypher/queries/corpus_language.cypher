// Returns the commonest language among some texts of the corpus $name, or no row if it has none.
MATCH (:WeftCorpus {name: $name})-[:HAS]->()-[:READS]->(text)
WITH text LIMIT 200
RETURN text.language AS language, count(*) AS texts
ORDER BY texts DESC LIMIT 1
