// Marks the builds of $corpus as outdated, so that the next sweep empties them. Returns their names.
MATCH (build:WeftBuild {corpus: $corpus}) WHERE build.status IN ['building', 'current']
SET build.status = 'outdated'
RETURN collect(build.name) AS names
