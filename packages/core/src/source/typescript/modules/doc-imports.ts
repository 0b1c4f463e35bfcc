/** The types that a JavaScript file imports in its doc comments. */
import { addImport, type Module } from './module.ts'
import type { Range } from './tree.ts'

const TAG_TYPE = /@\w+\s*\{(?:[^{}]|\{[^{}]*\})*\}/g
const IMPORT_TYPE =
  /(typeof\s+)?\bimport\s*\(\s*("[^"\n]*"|'[^'\n]*')\s*\)(?:\.([\w$]+)(?![\w$.]))?/dg

export function readDocImports(module: Module): void {
  const { tree } = module
  const comments = new Map<number, Range>()
  for (const { index } of tree.code.matchAll(/\bimport\s*\(/g)) {
    const comment = tree.commentAt(index)
    if (comment && tree.code.startsWith('/**', comment.start)) comments.set(comment.start, comment)
  }

  for (const comment of comments.values()) {
    for (const tag of tree.textOf(comment).matchAll(TAG_TYPE)) {
      for (const match of tag[0].matchAll(IMPORT_TYPE)) {
        const [, isQuery, quoted, name] = match
        const start = comment.start + tag.index + match.indices![2]![0]
        const names = [isQuery ? '*' : (name ?? '*')]
        addImport(module, { start, end: start + quoted.length }, quoted.slice(1, -1), {
          names,
          isType: true,
        })
      }
    }
  }
}
