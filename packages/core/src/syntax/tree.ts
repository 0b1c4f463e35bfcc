/** The tree of one `.sage` file. It keeps source order, ranges, kind keywords and all prose. */
import type { Range } from '../diagnostics/index.ts'

export interface Name extends Range {
  readonly text: string
}

/** Its range includes the quotes; its text is what stands between them, verbatim. */
export interface Prose extends Range {
  readonly text: string
}

export interface Path extends Range {
  /** How it begins: `crate`, `$NAME`, `self.NAME`, or with a plain name. */
  readonly root: 'crate' | 'dependency' | 'self' | 'name'
  /** Every name but the keywords `crate` and `self`. */
  readonly names: readonly string[]
}

export interface TupleTypeNode extends Range {
  readonly kind: 'tuple'
  readonly elements: readonly TypeNode[]
}

export interface NamedTypeNode extends Range {
  readonly kind: 'named'
  readonly path: Path
  readonly arguments: readonly TypeNode[]
}

export type TypeNode = TupleTypeNode | NamedTypeNode

export interface ManifestNode extends Range {
  readonly kind: 'crate'
  readonly name: Name
  readonly prose: Prose
  readonly entries: readonly { readonly kind: 'depends' | 'module'; readonly name: Name }[]
}

export interface ModuleHeaderNode extends Range {
  readonly kind: 'module'
  readonly path: Path
}

export type HeaderNode = ManifestNode | ModuleHeaderNode

export interface FieldNode extends Range {
  readonly kind: 'identity' | 'input' | 'state'
  readonly name: Name
  readonly type: TypeNode
}

export interface PathClauseNode extends Range {
  readonly kind: 'reads' | 'invokes' | 'forbid'
  readonly path: Path
}

export interface CreatesClauseNode extends Range {
  readonly kind: 'creates'
  readonly path: Path
  readonly binding: Name
}

export type ClauseNode = PathClauseNode | CreatesClauseNode

export type MethodBody =
  | (Range & { readonly kind: 'abstract' })
  | (Range & { readonly kind: 'envelope'; readonly clauses: readonly ClauseNode[] })

/** `prose` and `body` are `null` only beside a diagnostic. */
export interface MethodNode extends Range {
  readonly kind: 'query' | 'fn'
  readonly override: boolean
  readonly name: Name
  readonly result: TypeNode
  readonly prose: Prose | null
  readonly body: MethodBody | null
}

export interface ClassNode extends Range {
  readonly kind: 'class' | 'context'
  readonly abstract: boolean
  readonly name: Name
  /** More than one only beside a diagnostic. */
  readonly bases: readonly Path[]
  readonly prose: Prose
  readonly members: readonly (FieldNode | MethodNode)[]
}

export interface NamedFieldNode extends Range {
  readonly prose: Prose | null
  readonly name: Name
  readonly type: TypeNode
}

export type VariantNode = Range & { readonly name: Name; readonly prose: Prose | null } & (
    | { readonly kind: 'unit' }
    | { readonly kind: 'tuple'; readonly elements: readonly TypeNode[] }
    | { readonly kind: 'named'; readonly fields: readonly NamedFieldNode[] }
  )

export type ValueTypeNode = Range & {
  readonly name: Name
  readonly parameters: readonly Name[]
  readonly prose: Prose | null
} & (
    | { readonly kind: 'struct'; readonly fields: readonly NamedFieldNode[] }
    | { readonly kind: 'enum'; readonly variants: readonly VariantNode[] }
    | { readonly kind: 'type' }
  )

export type DeclarationNode = ClassNode | ValueTypeNode

export interface FileNode {
  readonly header: HeaderNode
  readonly declarations: readonly DeclarationNode[]
}

export function isClassNode(node: DeclarationNode): node is ClassNode {
  return node.kind === 'class' || node.kind === 'context'
}

export function isMethodNode(member: FieldNode | MethodNode): member is MethodNode {
  return member.kind === 'query' || member.kind === 'fn'
}

/** The path as it would be typed, without any white space or comment inside it. */
export function pathText({ root, names }: Pick<Path, 'root' | 'names'>): string {
  if (root === 'crate') return ['crate', ...names].join('::')
  const prefix = { dependency: '$', self: 'self.', name: '' }[root]
  return prefix + names.join('::')
}
