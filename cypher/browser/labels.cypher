// The surest documents of each author, label or verdict
// First run: wordweft attribute KNOWN CORPUS --write
MATCH (answer:WeftAnswer {corpus: $corpus}) WHERE answer.task IN ['attribute', 'verify', 'profile', 'classify', 'sentiment']
WITH answer ORDER BY COUNT { (answer)<-[:GOT]-() } DESC LIMIT 6
CALL (answer) { MATCH (owner)-[got:GOT]->(answer) RETURN owner, got ORDER BY coalesce(got.probability, abs(got.score)) DESC LIMIT 5 }
RETURN owner, got, answer
