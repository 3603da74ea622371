// Returns a row if any term has a label, a property or an edge that is not ours. No parameters.
MATCH (term:WeftTerm)
WHERE size(labels(term)) > 1 OR size(keys(term)) > 5 OR EXISTS { (term)-[:!NEXT&!CHUNK&!SENTENCE&!CONTAINS]-() }
RETURN term.name AS name LIMIT 1
