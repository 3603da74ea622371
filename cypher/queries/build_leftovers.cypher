// Returns the id and status of each build that is neither current nor outdated and empty. No parameters.
MATCH (build:WeftBuild) WHERE build.status <> 'current' AND (build.name IS NULL OR EXISTS { (build)-[:MADE]->() })
RETURN build.id AS id, build.status AS status
