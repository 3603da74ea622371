// Returns the dominant eigenvector of each of $graphs by power iteration, or null if it has not settled to
// $tolerance after $steps. A graph has, for each vertex, its incoming `arcs` as [source, weight], and a `shift`
// that is added to the diagonal so that the iteration cannot oscillate.
UNWIND $graphs AS graph
WITH graph.arcs AS arcs, graph.shift AS shift, range(0, size(graph.arcs) - 1) AS vertices
WITH reduce(state = {x: [v IN vertices | 1.0], change: 1.0}, step IN range(1, $steps) |
  CASE WHEN state.change < $tolerance THEN state ELSE
    // Each list of one value gives that value a name.
    [x IN [state.x] |
      [y IN [[v IN vertices | reduce(sum = shift * x[v], arc IN arcs[v] | sum + arc[1] * x[arc[0]])]] |
        [length IN [sqrt(reduce(sum = 0.0, value IN y | sum + value * value))] |
          {x: [value IN y | value / length], change: reduce(sum = 0.0, v IN vertices | sum + abs(y[v] / length - x[v]))}
        ][0]
      ][0]
    ][0]
  END) AS last
RETURN CASE WHEN last.change < $tolerance THEN last.x END AS eigenvector
