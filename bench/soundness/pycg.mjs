// PyCG's micro-benchmark: small programs, each with the call graph that its authors wrote down.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { inCheckout } from '../boundaries/applications.mjs'
import { report, sageBin, writeFiles } from '../measure.mjs'

const PYCG = {
  repository: 'vitsalis/PyCG',
  commit: '8d5dc40837803beef1d8d379fbf2cdad6cd94641',
  folder: 'micro-benchmark/snippets',
}

/** Python's own parser gives each module, class, function and lambda the name that PyCG has for it. */
const LIST_DEFINITIONS = `
import ast, json, pathlib
found = []
def visit(node, file, name, lambdas):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Lambda):
            lambdas.append(child)
            inner, first = f"{name}.<lambda{len(lambdas)}>", child.body
        elif isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            inner, first = f"{name}.{child.name}", child.body[0]
        else:
            visit(child, file, name, lambdas)
            continue
        body = [[first.lineno, first.col_offset], [child.end_lineno, child.end_col_offset]]
        found.append({"name": inner, "file": file, "line": child.lineno, "body": body})
        visit(child, file, inner, [])
for path in sorted(pathlib.Path().rglob("*.py")):
    name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    found.append({"name": name, "file": str(path), "body": [[0, 0], [1 << 30, 0]]})
    visit(ast.parse(path.read_bytes()), str(path), name, [])
print(json.dumps(found))
`

/** With `list`, each edge that it misses is printed. */
export function pycg({ list = false } = {}) {
  return inCheckout(PYCG, (root) => {
    const rows = {}
    const total = { 'true edges': 0, found: 0, 'other edges': 0 }

    for (const snippet of snippetsIn(root)) {
      const { expected, found } = edgesOf(join(root, snippet))
      const missed = expected.filter((edge) => !found.has(edge))
      if (list) for (const edge of missed) console.log(`  missed in ${String(snippet)}: ${edge}`)

      const row = (rows[snippet.split('/')[0]] ??= { 'true edges': 0, found: 0, 'other edges': 0 })
      for (const counts of [row, total]) {
        counts['true edges'] += expected.length
        counts.found += expected.length - missed.length
        counts['other edges'] += found.size - (expected.length - missed.length)
      }
    }

    console.table({ ...rows, all: total })
    const share = (100 * total.found) / total['true edges']
    report('PyCG, % of true callees among targets and candidates', share, { atLeast: 90 })
  })
}

function snippetsIn(root) {
  return readdirSync(root, { recursive: true })
    .filter((file) => basename(file) === 'callgraph.json')
    .map((file) => file.slice(0, -'/callgraph.json'.length))
    .sort()
}

/** Each as `caller -> callee`. Built-ins and other packages are no callees of the program's own. */
function edgesOf(root) {
  const json = (command, ...args) => JSON.parse(execFileSync(command, args, { cwd: root }))
  if (!existsSync(join(root, 'pyproject.toml'))) writeFiles(root, [['pyproject.toml', '']])
  const definitions = json('python3', '-c', LIST_DEFINITIONS)
  const names = new Set(definitions.map(({ name }) => name))

  const graph = JSON.parse(readFileSync(join(root, 'callgraph.json'), 'utf8'))
  const expected = Object.entries(graph).flatMap(([caller, callees]) =>
    [...new Set(callees)].filter((it) => names.has(it)).map((it) => `${caller} -> ${it}`),
  )

  const found = new Set()
  for (const call of json(process.execPath, sageBin, 'graph', '--format', 'json').calls) {
    const caller = definitions.findLast((it) => it.file === call.file && holds(it.body, call)).name
    for (const { file, line } of call.targets) {
      // A line that holds several lambdas does not tell which is meant, so none counts.
      const [callee, another] = definitions.filter((it) => it.file === file && it.line === line)
      if (!callee || another) continue
      const initializer = `${callee.name}.__init__`
      found.add(`${caller} -> ${names.has(initializer) ? initializer : callee.name}`)
    }
  }
  return { expected, found }
}

function holds([start, end], { line, column }) {
  const compare = ([otherLine, offset]) => line - otherLine || column - 1 - offset
  return compare(start) >= 0 && compare(end) < 0
}
