import type { Term, TermId } from '../terms.ts'
import { draft, termOf } from './drafts.ts'
import type { Draft, DraftTerm, NameDraft } from './drafts.ts'

/** Numbers the drafts that the linker can reach. Equal expressions share one term. */
export class TermTable {
  readonly terms: Term[] = []
  private readonly shared = new Map<string, TermId>()
  private readonly unwritten: Draft[] = []
  /** What `exports` and `module.exports` mean in a CommonJS file. */
  private readonly exports: Draft | undefined

  constructor(exports: Draft | undefined) {
    this.exports = exports
  }

  /** Recurses only within one expression, whose depth the walk has bounded. */
  add(value: Draft): TermId {
    const term = termOf(value)

    switch (term.is) {
      case 'unknown':
      case 'nothing':
      case 'external':
        return this.share(term.is, { is: term.is })
      case 'primitive':
        return this.share(term.keyword ?? term.is, { ...term })
      case 'name':
        return this.addName(term)
      default:
        return (value.id ??= this.addExpression(term) ?? this.reserve(value))
    }
  }

  /** Writes every term that has only a number so far. */
  finish(): Term[] {
    for (let next = this.unwritten.pop(); next; next = this.unwritten.pop()) {
      this.terms[next.id!] = this.write(next)
    }
    return this.terms
  }

  private addExpression(term: DraftTerm): TermId | undefined {
    switch (term.is) {
      case 'member':
      case 'typeMember': {
        const { is, name } = term
        const of = this.add(term.of)
        return this.share(`${of}${is === 'member' ? '.' : ':'}${name}`, { is, of, name })
      }
      case 'call':
      case 'new': {
        if (term.typeArguments || term.selector) return undefined
        const { is, count } = term
        const callee = this.add(term.callee)
        const written = count === undefined ? { is, callee } : { is, callee, count }
        return this.share(`${callee}${is}${count}`, written)
      }
      case 'argument':
      case 'parameter': {
        const { is, index } = term
        const of = this.add(term.of)
        return this.share(`${of}${is}${index}`, { is, of, index })
      }
      case 'union': {
        const options = term.options.map((option) => this.add(option))
        return this.share(options.join('|'), { is: 'union', options })
      }
      case 'apply': {
        if (term.typeArguments) return undefined
        const of = this.add(term.of)
        return this.share(`${of}<`, { is: 'apply', of })
      }
      default:
        return undefined
    }
  }

  private addName({ name, meaning, scope }: NameDraft): TermId {
    const binding = scope.find(name, meaning)
    if (binding) return this.add(binding.meaning(meaning))

    if (this.exports && meaning === 'value') {
      if (name === 'exports') return this.add(this.exports)
      if (name === 'module') return this.add(moduleObject(this.exports))
    }

    const is = meaning === 'type' ? 'globalType' : 'global'
    return this.share(`${is} ${name}`, { is, name })
  }

  private share(key: string, term: Term): TermId {
    let id = this.shared.get(key)
    if (id === undefined) this.shared.set(key, (id = this.terms.push(term) - 1))
    return id
  }

  private reserve(value: Draft): TermId {
    this.unwritten.push(value)
    return this.terms.push(value as Term) - 1
  }

  /** Every object in a draft is another draft, or a list of them. */
  private write(value: Draft): Term {
    const fields = value as unknown as Record<string, unknown>
    const term: Record<string, unknown> = {}

    for (const key in fields) {
      const field = fields[key]
      if (field === undefined || key === 'id') continue

      if (Array.isArray(field)) term[key] = field.map((item: Draft) => this.add(item))
      else term[key] = typeof field === 'object' ? this.add(field as Draft) : field
    }

    return term as unknown as Term
  }
}

function moduleObject(exports: Draft): Draft {
  const members = [draft({ is: 'holder', name: 'exports', value: exports })]
  return draft({ is: 'shape', form: 'object', members, bases: [draft({ is: 'external' })] })
}
