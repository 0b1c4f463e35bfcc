/**
 * Finds `import()`, `require()` and the uses of imported names. It searches the text for those
 * words, and asks the tree only about what it finds.
 */
import type { Use } from './detail.ts'
import { findWords } from './find-words.ts'
import { addImport, type Binding, type Import, type Module } from './module.ts'
import { assertComplete, createScopes, isFunction } from './scopes.ts'
import { readImportMeta, readRequireContext, readSpecifier } from './specifiers.ts'
import { isWrapper, nameOf, type Node, type Range, stringOf, type Tree } from './tree.ts'
import { useAt } from './uses.ts'

const LOADER =
  /\b(?:import|require)\b(?=\s*[(/<?]|\.(?:defer|source)|(\s*\.\s*context\b|\.meta(?:\s+as\s+\w+\))?\s*\.\s*(?:glob|url)\b))/g
const TYPE_NAME = /^[A-Z](?![A-Z\d]*_)/
const MEMBER = /\s*\??\.\s*([\p{ID_Continue}$]+)/uy

type FindDeclaration = ReturnType<typeof createScopes>

/** `skipped` is in source order. Without `needsUses`, only whole modules are followed. */
export function readWords(module: Module, skipped: readonly Range[], needsUses: boolean): void {
  const { tree, bindings } = module
  const findDeclaration = createScopes(tree)

  for (const { index, 0: word, 1: member } of tree.code.matchAll(LOADER)) {
    const path = tree.pathTo(index)
    if (!path) continue
    if (member) (word === 'import' ? readImportMeta : readRequireContext)(module, path)
    else if (word === 'import') readImportCall(module, path)
    else readRequire(module, path, findDeclaration)
  }

  for (const { index } of tree.code.includes('Astro.glob')
    ? tree.code.matchAll(/\bAstro\.glob\b/g)
    : []) {
    readImportMeta(module, tree.pathTo(index) ?? [])
  }

  const lacksUse = ({ use }: Binding): boolean => needsUses && use !== 'value' && use !== 'type'
  const isOpen = (binding: Binding): boolean => binding.members !== undefined || lacksUse(binding)
  const open = new Map([...bindings].filter(([, binding]) => isOpen(binding)))
  const kept = new Set<Import>()
  let next = 0

  function useOf(word: string, offset: number, { from, members }: Binding): Use | undefined {
    // Once an import is kept, its other names only say which files behind a barrel it needs. That
    // is worth a look at the tree for a name that may be a type's, and not for the many others.
    if (kept.has(from) && !members && !TYPE_NAME.test(word)) return 'value'

    const path = tree.pathTo(offset, members !== undefined)
    const use = path && useAt(tree, path)
    return use && !findDeclaration(word, path) ? use : undefined
  }

  for (const [index, word, binding] of findWords(tree.code, open)) {
    while (skipped[next]?.end <= index) next++
    if (skipped[next]?.start <= index) continue
    binding.isMentioned = true
    const member = binding.members && memberAt(tree.code, index + word.length)
    // Another `z.string` tells nothing new, whatever it stands in.
    if (member && binding.members!.has(member) && !lacksUse(binding)) continue
    const use = useOf(word, index, binding)
    if (!use) continue

    if (use !== 'none' && binding.use !== 'type' && binding.use !== 'value') binding.use = use
    if (binding.use === 'value') kept.add(binding.from)
    if (member) binding.members!.add(member)
    else binding.members = undefined
    if (!isOpen(binding)) open.delete(word)
  }
}

function memberAt(code: string, offset: number): string | undefined {
  MEMBER.lastIndex = offset
  return MEMBER.exec(code)?.[1]
}

function readImportCall(module: Module, path: Node[]): void {
  const { type, source, qualifier } = path.at(-1)!
  const specifier = stringOf(source)

  if (type === 'TSImportType' && specifier !== undefined) {
    const name = path.at(-2)!.type === 'TSTypeQuery' ? undefined : nameOf(qualifier)
    addImport(module, source!, specifier, { names: [name ?? '*'], isType: true })
  } else if (type === 'ImportExpression') {
    const isAwaited = path.at(-2)!.type === 'AwaitExpression'
    const names = isAwaited ? namesTaken(module.tree, path.slice(0, -2)) : ['*']
    readSpecifier(module, source!, { names, isDynamic: true })
  }
}

function readRequire(module: Module, path: Node[], findDeclaration: FindDeclaration): void {
  const { tree } = module
  const [call, callee] = path.slice(-2)
  if (call.type !== 'CallExpression' || call.callee !== callee || callee.name !== 'require') return
  const source = call.arguments!.length === 1 ? call.arguments![0] : undefined
  // With a list, it is AMD's `require`.
  if (!source || source.type === 'ArrayExpression') return

  // The file's own `require` is another function, unless `createRequire` made it.
  const own = findDeclaration('require', path)
  const maker = own?.type === 'VariableDeclarator' && own.init ? tree.textOf(own.init) : ''
  if (own && !/\bcreateRequire\s*\(/.test(maker)) return

  const names = namesTaken(tree, path.slice(0, -2))
  readSpecifier(module, source, {
    names,
    isRequire: true,
    isDynamic: path.some(isFunction),
  })
}

/** `const { a, b } = …` takes those names only. `around` leads to the module's parent. */
function namesTaken(tree: Tree, around: readonly Node[]): string[] {
  const { type, id } = around.findLast((node) => !isWrapper(node))!
  if (type !== 'VariableDeclarator' || id!.type !== 'ObjectPattern') return ['*']

  assertComplete(tree, id!)
  return tree
    .childrenOf(id!)
    .filter((child) => child.type !== 'TSTypeAnnotation')
    .map(({ key, computed }) => nameOf(key, computed) ?? '*')
}
