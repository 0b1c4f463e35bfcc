import type { TypeUse } from '../../facts.ts'
import { namedChildren, readTree, type SyntaxNode } from '../../tree-sitter/index.ts'
import { NONE_TERM, type TermId, UNKNOWN_TERM } from '../detail.ts'
import type { FileReader } from './file-reader.ts'
import { nameTerm } from './names.ts'
import type { Scope } from './scope.ts'
import { loneExpression, stringRange } from './syntax.ts'

const MAX_DEPTH = 100
const PLAIN_NAME = /^[A-Za-z_]\w*$/

type TypePlace = Pick<TypeUse, 'role' | 'from'>

/** The term for a type. With a `place`, each name in it is recorded as a type use. */
export function readType(
  reader: FileReader,
  node: SyntaxNode,
  scope: Scope,
  place?: TypePlace,
): TermId {
  return new TypeReader(reader, scope, place, 0).read(node, 0)
}

class TypeReader {
  readonly #reader: FileReader
  readonly #scope: Scope
  readonly #place: TypePlace | undefined
  /** What turns a node's offsets into the file's, when the node was parsed from a string. */
  readonly #shift: number

  constructor(reader: FileReader, scope: Scope, place: TypePlace | undefined, shift: number) {
    this.#reader = reader
    this.#scope = scope
    this.#place = place
    this.#shift = shift
  }

  read(node: SyntaxNode, depth: number): TermId {
    if (depth > MAX_DEPTH) return UNKNOWN_TERM
    const next = depth + 1

    switch (node.type) {
      case 'type':
      case 'parenthesized_expression':
        return this.read(namedChildren(node)[0], next)
      case 'identifier':
        return this.#use(node, this.#path(node, next))
      case 'attribute':
      case 'member_type':
        return this.#use(node.children[2], this.#path(node, next))
      case 'generic_type':
        return this.#generic(node.children[0], namedChildren(node.children[1]), next)
      case 'subscript':
        return this.#generic(node.children[0], namedChildren(node).slice(1), next)
      case 'union_type':
      case 'binary_operator':
        if (node.children[1].type !== '|') return UNKNOWN_TERM
        return this.#reader.terms.add(['union', this.#readAll(namedChildren(node), next)])
      case 'list':
      case 'tuple':
        this.#readAll(namedChildren(node), next)
        return UNKNOWN_TERM
      case 'string':
        return this.#forwardReference(node, next)
      case 'none':
        return NONE_TERM
      default:
        return UNKNOWN_TERM
    }
  }

  #readAll(nodes: SyntaxNode[], depth: number): TermId[] {
    return nodes.map((node) => this.read(node, depth))
  }

  #path(node: SyntaxNode, depth: number): TermId {
    if (depth > MAX_DEPTH) return UNKNOWN_TERM
    if (node.type === 'identifier') return nameTerm(this.#reader, this.#text(node), this.#scope)
    if (node.type === 'type') return this.#path(node.children[0], depth + 1)
    if (node.type !== 'attribute' && node.type !== 'member_type') return UNKNOWN_TERM

    const [object, , name] = node.children
    return this.#reader.terms.attribute(this.#path(object, depth + 1), this.#text(name))
  }

  #generic(base: SyntaxNode, parameters: SyntaxNode[], depth: number): TermId {
    const baseTerm = this.read(base, depth)
    const name = this.#text(base.type === 'attribute' ? base.children[2] : base)

    // The other parameters of these two are values, and their strings are only strings.
    if (name === 'Literal') return baseTerm
    const types = name === 'Annotated' ? parameters.slice(0, 1) : parameters
    return this.#reader.terms.add(['generic', baseTerm, this.#readAll(types, depth)])
  }

  #forwardReference(node: SyntaxNode, depth: number): TermId {
    const range = stringRange(node)
    if (!range) return UNKNOWN_TERM

    const text = this.#text(range)
    if (text === 'None') return NONE_TERM
    if (PLAIN_NAME.test(text)) return this.#use(range, nameTerm(this.#reader, text, this.#scope))

    const tree = readTree(this.#reader.parser, `(${text})`)
    const type = 'error' in tree ? undefined : loneExpression(tree.root.children[0])
    if (!type) return UNKNOWN_TERM

    const shift = this.#shift + range.start - '('.length
    return new TypeReader(this.#reader, this.#scope, this.#place, shift).read(type, depth)
  }

  #use(name: { start: number; end: number }, term: TermId): TermId {
    if (!this.#place) return term

    const { lines, facts, detail } = this.#reader
    const { role, from } = this.#place
    const { line, column, endColumn } = lines.span(name.start + this.#shift, name.end + this.#shift)
    facts.typeUses.push({ name: this.#text(name), role, from, line, column, endColumn })
    detail.types.push(term)
    return term
  }

  #text({ start, end }: { start: number; end: number }): string {
    return this.#reader.source.slice(start + this.#shift, end + this.#shift)
  }
}
