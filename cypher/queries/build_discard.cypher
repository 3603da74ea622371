// Marks the build $id, or every build of $corpus, for the next sweep. Returns their names.
MATCH (build:WeftBuild) WHERE build.id = $id OR build.corpus = $corpus
WITH build, build.name AS name
SET build.name = null, build.status = 'discarded'
RETURN collect(name) AS names
