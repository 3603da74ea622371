// Deletes some of our nodes that belong to no corpus, and marks unread texts for the sweep. Returns how many.
CALL () {
  MATCH (node:WeftWord|WeftGraph|WeftBuild|WeftAnswer|WeftDocument) WITH node LIMIT 2000
  DETACH DELETE node
  RETURN count(*) AS nodes
}
CALL () {
  MATCH (text:WeftText&!WeftUnread) WITH text LIMIT 20000
  SET text:WeftUnread
  RETURN count(*) AS texts
}
RETURN nodes + texts AS deleted
