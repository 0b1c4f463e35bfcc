/** The names that a CommonJS file passes on, where statements at its top plainly say so. */
import { type Binding, givesModule, type Module } from './module.ts'
import { isName, memberOf, nameOf, type Node, unwrapped } from './tree.ts'

/** Call this once the file's `require` calls are known. */
export function readCommonJs(module: Module): void {
  const { tree } = module
  if (!/\bexports\b|\bexport\s*=/.test(tree.code)) return
  const locals = new Map(module.bindings)

  /** Reads `local`, `require('a')`, and a member of a whole module. */
  function bindingOf(written: Node): Binding | undefined {
    const value = unwrapped(written)
    const member = memberOf(value)
    const node = member === undefined ? value : unwrapped(value.object!)
    const from = node.callee && module.imports.get(node.arguments!.at(0)?.start ?? -1)
    const whole: Binding | undefined =
      from && givesModule(from) ? { from, imported: '*', use: 'value' } : undefined
    const binding = isName(node) ? locals.get(node.name!) : whole
    if (member === undefined) return binding
    return binding?.imported === '*' ? { ...binding, imported: member } : undefined
  }

  function declare({ id, init }: Node): void {
    const binding = init && bindingOf(init)
    if (!binding) return
    if (isName(id!)) locals.set(id!.name!, binding)
    if (id!.type !== 'ObjectPattern' || binding.imported !== '*') return

    for (const { key, computed, value } of tree.childrenOf(id!)) {
      const imported = nameOf(key, computed)
      if (imported && isName(value as Node)) {
        locals.set((value as Node).name!, { ...binding, imported })
      }
    }
  }

  function exportAs(name: string | undefined, value: Node): void {
    const binding = bindingOf(value)
    module.hasUnknownNames = true
    if (name === undefined) return
    if (!binding) module.ownNames.add(name)
    else if (name !== '*' || binding.imported === '*') module.forwards.push({ name, binding })
  }

  function exportWhole(written: Node): void {
    const value = unwrapped(written)
    module.hasUnknownNames = true
    if (value.type === 'ObjectExpression') {
      for (const { argument, key, computed, value: held } of tree.childrenOf(value)) {
        if (!argument) exportAs(nameOf(key, computed), held as Node)
        else if (bindingOf(argument)) exportAs('*', argument)
      }
    } else if (bindingOf(value)) {
      exportAs('*', value)
      exportAs('default', value)
    }
  }

  for (const { type, declarations, expression } of tree.childrenOf(tree.root)) {
    for (const declarator of declarations ?? []) declare(declarator)
    if (type === 'TSExportAssignment') exportWhole(expression!)
    if (expression?.type !== 'AssignmentExpression' || expression.operator !== '=') continue

    const [left, right] = [expression.left!, expression.right!]
    if (isModuleExports(left)) exportWhole(right)
    else if (left.object && (left.object.name === 'exports' || isModuleExports(left.object))) {
      exportAs(memberOf(left), right)
    }
  }
}

function isModuleExports(node: Node): boolean {
  return memberOf(node) === 'exports' && node.object!.name === 'module'
}
