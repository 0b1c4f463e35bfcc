/** The types that a JavaScript file states in its doc comments. */
import type * as ast from 'oxc-parser'
import { mayBeDeep } from '../nesting.ts'
import { parseScript } from '../parse.ts'
import type { Context } from './context.ts'
import { draft, slot, UNKNOWN } from './drafts.ts'
import type { Draft } from './drafts.ts'
import { readType } from './types.ts'

export interface DocType {
  tag: string
  /** The name after the type, as `@param` and `@typedef` have. */
  name: string | undefined
  text: string
  offset: number
}

const TYPED_TAG =
  /@(param|returns?|type|typedef)\s*\{((?:[^{}]|\{[^{}]*\})*)\}[ \t]*\[?([\w$.]+)?/dg
const TEMPLATE = /@template\s+(?:\{[^{}]*\}\s*)?\[?([\w$]+(?:[ \t]*,[ \t]*[\w$]+)*)/g
const PREFIX = 'type T = '

/** Comments are not checked, so any other name that the file does not declare says nothing. */
const LIBRARY_TYPES = new Set(
  'Array ReadonlyArray Promise Map WeakMap Set Iterable Readonly Partial Date RegExp Error'.split(
    ' ',
  ),
)

function typesIn({ value, start }: ast.Comment): DocType[] {
  return Array.from(value.matchAll(TYPED_TAG), (match) => ({
    tag: match[1].replace(/^return$/, 'returns'),
    name: match[3],
    text: match[2],
    offset: start + '/*'.length + match.indices![2]![0],
  }))
}

/** The typed tags of the doc comment before `start`. */
export function docTypesAt(start: number | undefined, { file }: Context): DocType[] {
  const comment = file.isJavaScript && start !== undefined && file.comments.docBefore(start)
  return comment ? typesIn(comment) : []
}

/** The type that `@type` gives the declaration at `start`. */
export function documentedType(start: number, context: Context): Draft | undefined {
  return readDocType(
    docTypesAt(start, context).find(({ tag }) => tag === 'type'),
    context,
  )
}

export function declareTypedefs(comments: ast.Comment[], context: Context): void {
  for (const comment of comments) {
    if (!comment.value.startsWith('*')) continue

    // Type parameters are few and rarely share a class's name, so they hide it in the whole file.
    for (const [, names] of comment.value.matchAll(TEMPLATE)) {
      for (const name of names.split(',')) context.scope.declareType(name.trim(), UNKNOWN)
    }

    if (!comment.value.includes('@typedef')) continue
    for (const each of typesIn(comment)) {
      if (each.tag !== 'typedef' || !each.name) continue
      const type = readDocType(each, context) ?? UNKNOWN
      context.scope.declareType(each.name, draft({ is: 'alias', type }))
    }
  }
}

export function readDocType(written: DocType | undefined, context: Context): Draft | undefined {
  const node = written && parseType(written)
  if (!node) return undefined

  context.file.inDocComment = true
  const type = readType(node, context)
  context.file.inDocComment = false
  return type
}

/** In a comment, a class that was required is a type too. */
export function docTypeNamed(name: string, { file, scope }: Context): Draft {
  const type = slot()

  file.afterWalk.push(() => {
    if (scope.find(name, 'type') || LIBRARY_TYPES.has(name)) type.of = scope.refer(name, 'type')
    else if (scope.find(name, 'value')) type.of = draft({ is: 'instance', of: scope.refer(name) })
  })
  return type
}

/** Closure's `?T`, `T=` and `Array.<T>` are blanked out, which keeps every offset. */
function parseType({ text, offset }: DocType): ast.TSType | undefined {
  if (mayBeDeep(text)) return undefined
  const code = text.replace(/^\s*[?!]|=\s*$|\.(?=<)|(?<=\n)[ \t]*\*/g, (mark) =>
    ' '.repeat(mark.length),
  )
  const parsed = parseScript('type.ts', PREFIX + code)
  if (!('program' in parsed)) return undefined

  const [statement, ...others] = parsed.program.body
  if (statement.type !== 'TSTypeAliasDeclaration' || others.length > 0) return undefined

  shift(statement.typeAnnotation, offset - PREFIX.length)
  return statement.typeAnnotation
}

function shift(root: object, distance: number): void {
  const nodes = new Set([root])

  for (const node of nodes as Set<Partial<ast.Span>>) {
    if (node.start !== undefined) node.start += distance
    if (node.end !== undefined) node.end += distance
    for (const child of Object.values(node)) {
      if (child && typeof child === 'object') nodes.add(child)
    }
  }
}
