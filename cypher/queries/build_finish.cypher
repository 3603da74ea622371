// Gives the build $id its $name, and discards the one that had it. Returns nothing.
MATCH (build:WeftBuild {id: $id}) WHERE build.status <> 'discarded'
CALL () {
  MATCH (old:WeftBuild {name: $name})
  SET old.name = null, old.status = 'discarded'
}
SET build.name = $name, build.status = CASE build.status WHEN 'building' THEN 'current' ELSE build.status END
