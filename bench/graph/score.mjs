const siteKey = ({ file, line, column }) => `${file}:${line}:${column}`
const lineKey = ({ file, line }) => `${file}:${line}`

/**
 * Sorts a judge's call sites by what the graph says at each.
 *
 * - `right`, `wrong`: resolved, to one of the judge's targets or to something else.
 * - `missed`: the judge has a target in the project, and the graph resolves nothing.
 * - `unjudged`: resolved, where the judge has no verdict. These count neither way.
 */
export function score(graph, judged) {
  const edges = callEdges(graph)
  const verdicts = new Map(judged.map((site) => [siteKey(site), site]))
  const result = { right: [], wrong: [], missed: [], unjudged: [] }

  for (const [place, site] of verdicts) {
    const edge = edges.get(place)
    const expected = site.targets.map(lineKey)
    const entry = { place, file: site.file, line: site.line, expected, status: 'absent', ...edge }
    if (edge?.status === 'resolved') {
      const agrees = edge.found.some((target) => expected.includes(target))
      result[agrees ? 'right' : 'wrong'].push(entry)
    } else if (expected.length > 0) result.missed.push(entry)
  }

  for (const [place, edge] of edges) {
    if (edge.status === 'resolved' && edge.kind !== 'reference' && !verdicts.has(place)) {
      result.unjudged.push({ place, expected: [], ...edge })
    }
  }
  return result
}

function callEdges({ files }) {
  const placeOf = ({ file, index }) =>
    lineKey({ file, line: files.get(file).facts.symbols[index].line })
  const edges = new Map()

  for (const [file, { facts, links }] of files) {
    for (const [at, { line, column, kind }] of facts.calls.entries()) {
      const link = links.calls[at]
      if (!link) continue
      // Judges differ on whether `new A()` calls the class or its constructor.
      const targets = link.status === 'resolved' ? [...link.targets, link.initializer] : []
      edges.set(siteKey({ file, line, column }), {
        file,
        line,
        kind,
        status: link.status,
        found: targets.filter(Boolean).map(placeOf),
        declaration: link.declaration && placeOf(link.declaration),
      })
    }
  }
  return edges
}
