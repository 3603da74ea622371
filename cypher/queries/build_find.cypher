// Returns the properties of the build $name, or of every named build if that is null.
MATCH (build:WeftBuild) WHERE build.name = coalesce($name, build.name)
RETURN build {.id, .name, .corpus, .recipe, .digest, .status}
ORDER BY build.name
