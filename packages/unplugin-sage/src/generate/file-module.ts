/** The JavaScript module that stands for one `.sage` file. It imports nothing. */
import type { Range } from '@unplugin-sage/core/diagnostics'
import { classData, isClass, moduleData, typeData } from '@unplugin-sage/core/model'
import type { Declaration, Model, Module, Operation } from '@unplugin-sage/core/model'
import MagicString from 'magic-string'
import { ContractWriter } from './contract-writer.ts'
import { frozen, table } from './literals.ts'

/** Names of declarations may be reserved words, or globals that the helper needs. */
export const localName = ({ name }: Declaration): string => `$_${name}`

/** A declaration named `default` is reached through the module alone. */
export function exportList(module: Module): string {
  const named = [...module.declarations.values()].filter(({ name }) => name !== 'default')
  const specifiers = named.map((one) => `${localName(one)} as ${one.name}`)
  return `export { ${[...specifiers, '$$module as default'].join(', ')} };`
}

/** Each statement replaces the text that it comes from, which gives the source map. */
export function generateFileModule(model: Model, module: Module): MagicString {
  const { text } = module.source
  const output = new MagicString(text)
  const contracts = new ContractWriter(model)
  const declarations = [...module.declarations.values()]
  const contractNames = new Map<Operation, string>()
  let position = 0

  function replace({ start, end }: Range, statement: string): void {
    output.remove(position, start).update(start, end, `${statement}\n`)
    position = end
  }

  function contractName(operation: Operation): string {
    if (!contractNames.has(operation)) contractNames.set(operation, `$$${contractNames.size}`)
    return contractNames.get(operation)!
  }

  const contractStatement = (operation: Operation): string =>
    `const ${contractName(operation)} = ${contracts.expression(operation)};`

  function dataOf(declaration: Declaration): object {
    if (!isClass(declaration)) return typeData(declaration)
    return { ...classData(declaration), methods: contracts.methods(declaration, contractName) }
  }

  const byName = table(declarations.map((one) => [one.name, localName(one)]))
  const header = module.header!
  replace(header, `const $$module = ${frozen({ ...moduleData(module), declarations: byName })};`)
  for (const declaration of declarations) {
    replace(
      headOf(declaration),
      `const ${localName(declaration)} = ${frozen(dataOf(declaration))};`,
    )
    if (!isClass(declaration)) continue
    for (const method of declaration.methods.values()) {
      replace(method.node, contractStatement(method))
    }
  }
  output.remove(position, text.length)

  // Contracts come first, then the declarations that hold them, then the module that holds those.
  for (const { start, end } of declarations.map(headOf)) output.move(start, end, text.length)
  if (declarations.length > 0) output.move(header.start, header.end, text.length)

  const inherited = [...contractNames.keys()].filter((operation) => operation.module !== module)
  const copies = inherited.map((operation) => `${contractStatement(operation)}\n`).join('')
  return output.prepend(contracts.prelude() + copies).append(`${exportList(module)}\n`)
}

function headOf({ node }: Declaration): Range {
  return { start: node.start, end: node.name.end }
}
