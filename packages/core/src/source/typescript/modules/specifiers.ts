/** Reads what an import names where that is more than one fixed string. */
import type { FilePattern } from '../../facts.ts'
import { addImport, type Import, type Module } from './module.ts'
import { isFunction } from './scopes.ts'
import { nameOf, type Node, stringOf, type Tree, unwrapped } from './tree.ts'

type Manner = Omit<Import, 'specifier' | 'start' | 'end'>

/** Stands for a part that is made at run time. No path holds it. */
const HOLE = '\0'
const DATA_FILE = /\.(?:json|css|node)$/
const WORKER = /(?:^|\.)(?:Shared)?Worker$/
const LONGEST_NAME = 60

/** The argument of `import()` or `require()`. Each branch of a condition is an import. */
export function readSpecifier(module: Module, argument: Node, manner: Manner): void {
  const nodes = [argument]
  // This list grows while it is read.
  for (const written of nodes) {
    const node = unwrapped(written)
    if (node.type === 'ConditionalExpression') {
      nodes.push(node.consequent!, node.alternate!)
      continue
    }

    const text = textWithHoles(node)
    const head = text.split(HOLE, 1)[0]
    if (head === text) addImport(module, node, text, manner)
    else if (head.includes('/')) {
      const glob = escapeGlob(text).replace(/\0+/g, '*')
      const pattern: FilePattern = { globs: [glob.replace(/\?.*/s, '')], isSpecifier: true }
      addImport(module, node, text.replace(/\0+/g, '*'), { ...manner, pattern })
    } else if (!DATA_FILE.test(text)) {
      const name = module.tree.textOf(node).replace(/\s+/g, ' ').slice(0, LONGEST_NAME)
      addImport(module, node, name, { ...manner, isComputed: true })
    }
  }
}

/** A string, a template or a sum of those. */
function textWithHoles(root: Node): string {
  let text = ''
  for (const stack = [root]; stack.length > 0;) {
    const node = unwrapped(stack.pop()!)
    if (node.type === 'BinaryExpression' && node.operator === '+') {
      stack.push(node.right!, node.left!)
    } else if (node.type === 'TemplateLiteral') {
      text += Array.from(node.quasis!, ({ value }) => (value as { cooked: string }).cooked).join(
        HOLE,
      )
    } else text += stringOf(node) ?? HOLE
  }
  return text
}

/** A `?` is left, since it begins a query. */
const escapeGlob = (text: string): string => text.replace(/[()[\]{}*!|]/g, '\\$&')

/** `path` leads to the `import` of `import.meta.glob` or of `import.meta.url`. */
export function readImportMeta(module: Module, path: readonly Node[]): void {
  const { tree } = module
  const at = path.findLastIndex(({ type }) => /^(?:Call|New)Expression$/.test(type))
  if (at < 0) return
  const callee = calleeOf(tree, path[at])

  if (callee === 'import.meta.glob' || callee === 'Astro.glob') readGlob(module, path[at])
  else if (callee === 'URL' && WORKER.test(calleeOf(tree, path[at - 1]))) {
    const [url] = path[at].arguments!
    // To `URL`, a bare name is a relative path.
    const name = stringOf(url)?.replace(/^(?=\w[^:]*$)/, './')
    const manner = { names: [], isDynamic: true, isWorker: true }
    if (name === undefined) readSpecifier(module, url, manner)
    else addImport(module, url, name, manner)
  }
}

function calleeOf(tree: Tree, { callee }: Node): string {
  // The casts are those of `(import.meta as any).glob`.
  return callee ? tree.textOf(unwrapped(callee)).replace(/\sas\s+\w+|[\s()]/g, '') : ''
}

function readGlob(module: Module, call: Node): void {
  const { tree } = module
  const [list, settings] = Array.from(call.arguments!, unwrapped)
  if (!list) return
  const items = list.type === 'ArrayExpression' ? tree.childrenOf(list) : [list]
  const written = items.flatMap((item) => stringOf(item) ?? [])
  if (written.length === 0) return

  const properties = settings?.type === 'ObjectExpression' ? tree.childrenOf(settings) : []
  const option = (name: string): Node | undefined =>
    properties.find(({ key, computed }) => nameOf(key, computed) === name)?.value as Node
  const base = stringOf(option('base'))?.replace(/\/?$/, '/') ?? ''
  const globs = written.map((glob) => glob.replace(/(?<=^!?)(?=\.\.?\/)/, () => base))

  addImport(module, list, written.join(', '), {
    names: [stringOf(option('import')) ?? '*'],
    isDynamic: option('eager')?.value !== true,
    pattern: { globs },
  })
}

/** `path` leads to the `require` of webpack's `require.context(folder, deep, filter, mode)`. */
export function readRequireContext(module: Module, path: readonly Node[]): void {
  const { tree } = module
  const call = path.findLast(({ type }) => type === 'CallExpression')
  if (!call || calleeOf(tree, call) !== 'require.context') return
  const [source, deep, filter, mode] = call.arguments!
  const folder = stringOf(source)
  if (folder === undefined) return

  const glob = `${escapeGlob(folder).replace(/\/$/, '')}/${deep?.value === false ? '*' : '**'}`
  const literal = filter && /^\/(.+)\/([a-z]*)$/s.exec(tree.textOf(filter))
  addImport(module, source, folder, {
    names: ['*'],
    isDynamic: path.some(isFunction) || (stringOf(mode) ?? 'sync') !== 'sync',
    pattern: { globs: [glob], ...(literal && { filter: [literal[1], literal[2]] }) },
  })
}
