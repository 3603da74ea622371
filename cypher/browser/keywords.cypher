// The keywords that most documents have
// First run: wordweft keywords CORPUS --write
MATCH (answer:WeftAnswer {corpus: $corpus}) WHERE answer.task IN ['keywords']
WITH answer ORDER BY COUNT { (answer)<-[:GOT]-() } DESC LIMIT 10
CALL (answer) { MATCH (owner)-[got:GOT]->(answer) RETURN owner, got ORDER BY got.score DESC LIMIT 3 }
RETURN owner, got, answer
