// Returns the hashes of the stored texts among $hashes, and for each the values of its properties $fields, which hold
// its whole graph. They come in one record, since the driver takes longer over a record than over a short text.
MATCH (text:WeftText) WHERE text.hash IN $hashes
WITH text.hash AS hash, properties(text) AS stored
RETURN collect(hash) AS hashes, collect([field IN $fields | stored[field]]) AS rows
