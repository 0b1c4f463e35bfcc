import { moduleMember } from './globals.ts'
import { classMember, hasMember, instanceMember, superMember } from './members.ts'
import type { Program } from './program.ts'
import type { Value } from './types.ts'
import { FOREIGN_ATTRIBUTE, join, UNKNOWN } from './values.ts'

/** Longer names than any library has are cut, so that a chain of attributes stays cheap. */
const MAX_EXTERNAL_NAME = 200

export function attributeOf(program: Program, object: Value, name: string): Value {
  switch (object.kind) {
    case 'module':
      return moduleMember(program, object, name)
    case 'external':
      return object.name.length > MAX_EXTERNAL_NAME
        ? object
        : program.external(`${object.name}.${name}`)
    case 'instance':
      if (name === '__class__') return { kind: 'some class', type: object.type }
      return instanceMember(program, object.type, name)
    case 'class':
      return classMember(program, object, name)
    case 'some class':
      return attributeOf(program, object.type, name)
    case 'super':
      return superMember(program, object.type, name)
    case 'record':
      return object.fields.get(name) ?? UNKNOWN
    case 'builtin object':
    case 'library object':
      return FOREIGN_ATTRIBUTE
    case 'either': {
      // A receiver of several types stays ambiguous, even where they inherit one method.
      const value = join(object.options.map((option) => attributeOf(program, option, name)))
      return value.kind === 'function' ? { kind: 'either', options: [value] } : value
    }
    case 'narrowed': {
      const hints = object.hints.filter(
        (it) => it.kind === 'instance' && hasMember(program, it.type, name),
      )
      return join([object.declared, ...hints].map((option) => attributeOf(program, option, name)))
    }
    default:
      return UNKNOWN
  }
}
