/** The types that a JavaScript file states in its doc comments. */
import type * as ast from 'oxc-parser'
import { mayBeDeep } from '../nesting.ts'
import { parseScript } from '../parse.ts'
import type { Context } from './context.ts'
import { isIdentifier } from './nodes.ts'
import { raw, type RawSignature, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { parameterTarget, type SignatureNode } from './signatures.ts'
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
export function documentedType(start: number, context: Context): RawTerm | undefined {
  return readDocType(
    docTypesAt(start, context).find(({ tag }) => tag === 'type'),
    context,
  )
}

export function declareTypedefs(comments: ast.Comment[], context: Context): void {
  for (const comment of comments) {
    if (!comment.value.startsWith('*')) continue

    // A `@template` name is scoped to the whole file, since it rarely clashes with a class's.
    for (const [, names] of comment.value.matchAll(TEMPLATE)) {
      for (const name of names.split(',')) context.scope.declareType(name.trim(), UNKNOWN)
    }

    if (!comment.value.includes('@typedef')) continue
    for (const each of typesIn(comment)) {
      if (each.tag !== 'typedef' || !each.name) continue
      const type = readDocType(each, context) ?? UNKNOWN
      context.scope.declareType(each.name, raw({ is: 'alias', type }))
    }
  }
}

export function readDocType(written: DocType | undefined, context: Context): RawTerm | undefined {
  const node = written && parseType(written)
  if (!node) return undefined

  context.file.inDocComment = true
  const type = readType(node, context)
  context.file.inDocComment = false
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

/** Fills in what `@param` and `@returns` say. */
export function addDocumentedTypes(
  signature: RawSignature,
  { params }: SignatureNode,
  documented: DocType[],
  context: Context,
): void {
  for (const written of documented) {
    if (written.tag === 'returns') signature.returns = readDocType(written, context)
    if (written.tag !== 'param' || !written.name) continue

    const index = params.findIndex((each) =>
      isIdentifier(parameterTarget(each).pattern, written.name!),
    )
    const type = index >= 0 && index < signature.parameters.length && readDocType(written, context)
    if (type) signature.parameters[index] = type
  }
}
