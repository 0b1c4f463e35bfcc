/** What Vue does with a component's options: which of their functions it runs, and how it spells names. */
import type * as ast from 'oxc-parser'
import { isFunction, keyName, unwrap } from './extract/nodes.ts'

export const RENDERING_OPTIONS = ['setup', 'data', 'beforeCreate', 'created', 'provide', 'render']
export const LATER_OPTIONS = `beforeMount mounted beforeUpdate updated activated deactivated
  beforeUnmount unmounted errorCaptured serverPrefetch`.split(/\s+/)

export const DIRECTIVE_HOOKS = `created beforeMount mounted beforeUpdate updated beforeUnmount
  unmounted`.split(/\s+/)

export const camelize = (name: string): string =>
  name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
export const pascalize = (name: string): string =>
  camelize(name).replace(/^./, (c) => c.toUpperCase())

export type Property = Exclude<ast.ObjectPropertyKind, ast.SpreadElement>

export interface Hook {
  /** The keys that lead to it from the options. */
  readonly path: string[]
  readonly key: ast.Node
  readonly runs: 'now' | 'later'
}

/** The object in `{ … }` or `defineComponent({ … })`. */
export function optionsIn(value: ast.Node): ast.ObjectExpression | undefined {
  const outer = unwrap(value)
  const inner = outer.type === 'CallExpression' ? outer.arguments.at(0) : outer
  const object = inner && unwrap(inner)
  return object?.type === 'ObjectExpression' ? object : undefined
}

/** The named properties of an object literal. Any other node has none. */
export function propertiesOf(node: ast.Node | undefined): Map<string, Property> {
  const object = node && unwrap(node)
  const properties = new Map<string, Property>()
  for (const property of object?.type === 'ObjectExpression' ? object.properties : []) {
    if (property.type !== 'Property') continue
    const name = keyName(property.key, property.computed)
    if (name !== undefined) properties.set(name, property)
  }
  return properties
}

/** A function that Vue does not know is a plugin's hook, such as `beforeRouteLeave`. */
export function hooksOf(options: ast.ObjectExpression): Hook[] {
  return [...propertiesOf(options)].flatMap(([name, { key, value }]): Hook[] => {
    if (/^(?:computed|filters|watch)$/.test(name)) return hooksOfGroup(name, value)
    if (RENDERING_OPTIONS.includes(name)) return [{ path: [name], key, runs: 'now' }]
    const isHook = LATER_OPTIONS.includes(name) || isFunction(unwrap(value))
    return isHook ? [{ path: [name], key, runs: 'later' }] : []
  })
}

function hooksOfGroup(group: string, node: ast.Node): Hook[] {
  return [...propertiesOf(node)].flatMap(([name, { key, value }]): Hook[] => {
    const inner = propertiesOf(value)
    if (inner.size === 0) {
      // A watcher may be the name of a method.
      const method = group === 'watch' && value.type === 'Literal' ? keyName(value) : undefined
      const path = method === undefined ? [group, name] : ['methods', method]
      return [{ path, key, runs: group === 'watch' ? 'later' : 'now' }]
    }

    const immediate = inner.get('immediate')?.value
    const isImmediate = immediate?.type === 'Literal' && immediate.value === true
    return [...inner]
      .filter(([part]) => part === 'get' || part === 'set' || part === 'handler')
      .map(([part, property]) => ({
        path: [group, name, part],
        key: property.key,
        runs: part === 'get' || isImmediate ? 'now' : 'later',
      }))
  })
}
