// The judges read programs with a parser alone, so that they owe nothing to the index.
import { parseSync, visitorKeys } from 'oxc-parser'

/** Every node, each before those inside it, and with its `parent`. */
export function nodesOf(file, text) {
  const lang = /\.[cm]?js$/.test(file) ? 'jsx' : undefined
  const nodes = [parseSync(file, text, { lang, preserveParens: false }).program]
  for (const parent of nodes) {
    for (const child of visitorKeys[parent.type].flatMap((key) => parent[key] ?? [])) {
      if (child) nodes.push(Object.assign(child, { parent }))
    }
  }
  return nodes
}

export const isFunction = ({ type, body }) =>
  /Function(Declaration|Expression)$/.test(type) && Boolean(body)

/** The names that it is declared under: its own, and that of the variable or member that it is. */
export function namesOf({ id, parent }) {
  const outer = parent.type === 'VariableDeclarator' ? parent.id : (parent.key ?? parent.left)
  const isHolder = /Declarator|Property|Definition|AssignmentExpression/.test(parent.type)
  return [isHolder && (outer.property ?? outer), id].filter(Boolean)
}

/** Converts between offsets and places, whose lines and columns count from 1. */
export function placesIn(text) {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  return {
    offsetOf: (line, column) => starts[line - 1] + column - 1,
    placeOf: (offset) => {
      const line = starts.findLastIndex((start) => start <= offset) + 1
      return { line, column: offset - starts[line - 1] + 1 }
    },
  }
}
