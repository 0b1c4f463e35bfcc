import type { Declaration, Module } from '../../model/index.ts'
import type { Prose } from '../../syntax/index.ts'

const QUOTES = '"""'

/** A stretch of Markdown in a file. */
export interface Block {
  readonly text: string
  readonly offset: number
  /** The id of the unit that it describes, if it is `.sage` prose. */
  readonly unit?: string
}

/** All the prose in a module's file. That of a field or a variant counts as its type's. */
export function proseOf({ id, header, declarations }: Module): Block[] {
  const own = header?.kind === 'crate' ? blocksOf(id, [header.prose]) : []
  return [...own, ...[...declarations.values()].flatMap(proseOfDeclaration)]
}

function proseOfDeclaration(declaration: Declaration): Block[] {
  const { id, node } = declaration
  const methods = 'methods' in declaration ? [...declaration.methods.values()] : []
  const variants = node.kind === 'enum' ? node.variants : []
  const fields = [node, ...variants].flatMap((owner) => ('fields' in owner ? owner.fields : []))

  const parts = [node, ...variants, ...fields].map(({ prose }) => prose)
  return [
    ...blocksOf(id, parts),
    ...methods.flatMap((method) => blocksOf(method.id, [method.node.prose])),
  ]
}

function blocksOf(unit: string, parts: readonly (Prose | null)[]): Block[] {
  return parts.flatMap((prose) =>
    prose ? { text: prose.text, offset: prose.start + QUOTES.length, unit } : [],
  )
}
