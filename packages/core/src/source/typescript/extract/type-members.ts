/** The members of an interface or of an object type. */
import type * as ast from 'oxc-parser'
import type { SymbolIndex, SymbolKind } from '../../facts.ts'
import { type Context, type Declared, inBlock, type TypeRole } from './context.ts'
import { addMember, declaredMember, findMember } from './members.ts'
import { raw, type RawFunction, type RawShape, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { readSignature } from './signatures.ts'
import { addSymbol, extendSymbol, nameOf } from './symbols.ts'

/** Members get symbols where the shape has one. Those of an inline type count as `use`. */
export function readTypeMembers(
  nodes: ast.TSSignature[],
  shape: RawShape,
  context: Context,
  use?: TypeRole,
): RawTerm {
  for (const node of nodes) {
    if (node.type === 'TSPropertySignature') {
      readProperty(node, shape, context, use)
    } else if (node.type === 'TSMethodSignature') {
      readMethod(node, shape, context, use)
    } else if (node.type === 'TSIndexSignature') {
      const from = shape.symbol
      context.file.walker.readType(
        node.typeAnnotation,
        context,
        from === undefined ? use : { role: 'field', from },
      )
    } else {
      const list = node.type === 'TSCallSignatureDeclaration' ? 'calls' : 'constructs'
      ;(shape[list] ??= []).push(readSignature(node, inBlock(context), shape.symbol, use))
    }
  }
  return shape
}

function memberSymbol(
  shape: RawShape,
  context: Context,
  declared: Declared,
  kind: SymbolKind,
): SymbolIndex | undefined {
  const wanted = shape.symbol !== undefined || context.file.comments.annotates(declared.start)
  return wanted ? addSymbol(context, declared, kind) : undefined
}

function readProperty(
  node: ast.TSPropertySignature,
  shape: RawShape,
  context: Context,
  use?: TypeRole,
): void {
  const declared = declaredMember(node, context, nameOf(context, shape.symbol))
  const written = node.typeAnnotation?.typeAnnotation
  const isMethod = written?.type === 'TSFunctionType'
  const symbol = memberSymbol(shape, context, declared, isMethod ? 'method' : 'field')

  const type = isMethod
    ? raw({ is: 'function', signatures: [readSignature(written, inBlock(context), symbol, use)] })
    : context.file.walker.readType(
        written,
        context,
        symbol === undefined ? use : { role: 'field', from: symbol },
      )

  const optional = node.optional || undefined
  if (optional && symbol !== undefined) context.file.facts.symbols[symbol].optional = true
  addMember(shape, { name: declared.name, symbol, type, abstract: true, optional })
}

function readMethod(
  node: ast.TSMethodSignature,
  shape: RawShape,
  context: Context,
  use?: TypeRole,
): void {
  const declared = declaredMember(node, context, nameOf(context, shape.symbol))
  const earlier = node.kind === 'method' ? findMember(shape, declared.name) : undefined

  if (earlier?.type?.is === 'function') {
    if (earlier.symbol !== undefined) extendSymbol(context.file, earlier.symbol, declared, false)
    const overload = readSignature(node, inBlock(context), earlier.symbol, use)
    ;(earlier.type as RawFunction).signatures.push(overload)
    return
  }

  const kind = node.kind === 'method' ? 'method' : (`${node.kind}ter` as const)
  const symbol = memberSymbol(shape, context, declared, kind)
  const signature = readSignature(node, inBlock(context), symbol, use)
  if (kind === 'setter') return

  const type =
    kind === 'getter'
      ? (signature.returns ?? UNKNOWN)
      : raw({ is: 'function', signatures: [signature] })
  const optional = node.optional || undefined
  if (optional && symbol !== undefined) context.file.facts.symbols[symbol].optional = true
  addMember(shape, { name: declared.name, symbol, type, abstract: true, optional })
}
