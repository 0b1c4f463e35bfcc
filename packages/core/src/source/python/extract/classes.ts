import type { SymbolIndex, TypeKind } from '../../facts.ts'
import { childByField, namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { LITERAL_TERM, type Member, type TermId } from '../detail.ts'
import { wordSet } from '../standard-names.ts'
import { readDocstring } from './comments.ts'
import { type Definition, definitionAt, readDecorators, signatureScope } from './definitions.ts'
import { readWithoutReads } from './expressions.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'
import { argumentValue } from './syntax.ts'
import { readType } from './types.ts'

export const DATA_CLASSES = wordSet('dataclass define frozen')
const ENUM_BASES = wordSet('Enum IntEnum StrEnum Flag IntFlag')

export function readClass(reader: FileReader, definition: Definition, outer: Scope): void {
  const { whole, node, name, body } = definition
  const list = childByField(node, 'superclasses')
  const written = list ? namedChildren(list) : []
  const methods = body.children.filter(({ type }) => type.endsWith('_definition')).map(definitionAt)

  const index = reader.addSymbol(classKind(reader, written, methods), name, whole, outer)
  readDocstring(reader, body, reader.facts.symbols[index])
  readDecorators(reader, definition, index, outer)

  const signature = signatureScope(reader, definition, outer)
  if (list) readWithoutReads(reader, list, signature)
  const bases = written
    .filter(({ type }) => type !== 'keyword_argument' && type !== 'dictionary_splat')
    .map((base) => readBase(reader, base, index, signature))

  const scope = reader.openScope('class', signature, index)
  scope.fields = new Map()
  scope.methodNames = new Set(methods.map((method) => reader.text(method.name)))
  reader.classes.push({ body: scope, bases })
  reader.readBlock(reader, body, scope)

  // The generated `__init__` is no code of the project, and hides an inherited one.
  const isGenerated = definition.decorators.some((it) => DATA_CLASSES.has(reader.lastName(it)))
  if (isGenerated && !scope.variables.has('__init__')) {
    scope.variable('__init__').values.push(reader.terms.attribute(LITERAL_TERM, '__init__'))
  }

  reader.bind(name, reader.terms.add(['definition', index]), outer).symbol ??= index
}

function classKind(reader: FileReader, written: SyntaxNode[], methods: Definition[]): TypeKind {
  const bases = written.map((base) => reader.lastName(argumentValue(base)))
  if (bases.includes('Protocol')) return 'interface'
  if (bases.some((base) => ENUM_BASES.has(base))) return 'enum'

  const isAbstract =
    bases.includes('ABC') ||
    bases.includes('ABCMeta') ||
    methods.some(({ decorators }) =>
      decorators.some((it) => reader.lastName(it) === 'abstractmethod'),
    )
  return isAbstract ? 'abstract class' : 'class'
}

function readBase(reader: FileReader, base: SyntaxNode, from: SymbolIndex, scope: Scope): TermId {
  const { typeUses } = reader.facts
  const first = typeUses.length
  const term = readType(reader, base, scope, { role: 'supertype', from })
  if (typeUses.length > first) reader.detail.baseUses.push(first)
  return term
}

export function settleClasses(reader: FileReader): void {
  for (const { body, bases } of reader.classes) {
    const names = new Set([...body.variables.keys(), ...body.fields!.keys()])
    const members = [...names].map((name) => memberOf(reader, body, name))
    reader.detail.classes.push({ symbol: body.symbol, bases, members })
  }
}

function memberOf({ terms }: FileReader, body: Scope, name: string): Member {
  const inBody = body.variables.get(name)
  const field = body.fields!.get(name)
  const type = inBody?.type ?? field?.type

  const member: Member = { name }
  if (inBody?.values.length) member.value = terms.either(inBody.values)
  if (field?.values.length) member.assigned = terms.either(field.values)
  if (type !== undefined) member.type = type
  return member
}
