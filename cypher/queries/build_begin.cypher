// Creates the build $id of $corpus, with its $recipe and $digest but no name yet. Returns nothing.
CREATE (:WeftBuild {id: $id, corpus: $corpus, recipe: $recipe, digest: $digest, status: 'building'})
