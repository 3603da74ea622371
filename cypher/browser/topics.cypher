// The most typical documents of each topic
// First run: wordweft topics CORPUS --write
MATCH (answer:WeftAnswer {corpus: $corpus}) WHERE answer.task IN ['topics']
WITH answer ORDER BY COUNT { (answer)<-[:GOT]-() } DESC LIMIT 8
CALL (answer) { MATCH (owner)-[got:GOT]->(answer) RETURN owner, got ORDER BY got.share DESC LIMIT 4 }
RETURN owner, got, answer
