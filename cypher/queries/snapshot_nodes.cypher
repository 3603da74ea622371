// Returns the ids of our live nodes but texts and terms and, if $others, of all that are not ours.
CALL () {
  MATCH (corpus:WeftCorpus) WHERE corpus.owner IS NULL
  MATCH (corpus)-[:HAS*0..1]->(node:WeftCorpus|WeftDocument) RETURN node
  UNION ALL
  MATCH (build:WeftBuild) WHERE build.status IN ['current', 'outdated']
  MATCH (build)-[:MADE|CONTAINS*0..2]->(node:WeftBuild|WeftGraph|WeftWord) RETURN node
  UNION ALL
  MATCH (node:WeftAnswer) RETURN node
  UNION ALL
  MATCH (node) WHERE $others AND none(label IN labels(node) WHERE label IN [
    'WeftSchema', 'WeftCorpus', 'WeftDocument', 'WeftText', 'WeftTerm', 'WeftBuild', 'WeftGraph', 'WeftWord', 'WeftAnswer'])
  RETURN node
}
RETURN DISTINCT elementId(node) AS id
