// Deletes the build $id if it has neither a name nor graphs. Returns nothing.
MATCH (build:WeftBuild {id: $id}) WHERE build.name IS NULL AND NOT EXISTS { (build)-[:MADE]->() }
DELETE build
