// Some documents of each cluster
// First run: wordweft cluster CORPUS --write
MATCH (answer:WeftAnswer {corpus: $corpus}) WHERE answer.task IN ['cluster']
WITH answer ORDER BY COUNT { (answer)<-[:GOT]-() } DESC LIMIT 6
CALL (answer) { MATCH (owner)-[got:GOT]->(answer) RETURN owner, got ORDER BY owner.name DESC LIMIT 5 }
RETURN owner, got, answer
