import {
  contractBuilder,
  idsIn,
  inheritsMany,
  isLong,
  methodSummaryOf,
} from '@unplugin-sage/core/model'
import type { Class, IdRange, Model, Operation } from '@unplugin-sage/core/model'
import { Code, FREEZE_HELPER, frozen, literal, table } from './literals.ts'

const LAZY_HELPERS = `function $lazy(build) {
  let value;
  return () => value || (value = $freeze(build()));
}
function $inherit(own, rows, at) {
  const lists = [own];
  for (; at >= 0; at = rows[at].base) lists.push(rows[at].own);
  return lists.flat();
}
function $byName(methods) {
  const table = { __proto__: null };
  for (const [name, contract] of methods) if (!(name in table)) table[name] = contract;
  return table;
}
`

/** What each base hands down, written once, and with the index of the row of its own base. */
interface Rows<Link> {
  readonly name: string
  readonly indexes: Map<Link, number>
  readonly rows: { base: number; own: readonly unknown[] }[]
}

/**
 * Writes the contracts of one generated module. Long lists overlap, so they are written as what
 * they are made from, and built when they are first read.
 */
export class ContractWriter {
  readonly contract: ReturnType<typeof contractBuilder>
  readonly #statements: string[] = []
  readonly #families = new Map<readonly string[], string>()
  readonly #prohibitions: Rows<Operation> = { name: '$$forbids', indexes: new Map(), rows: [] }
  readonly #methods: Rows<Class> = { name: '$$methods', indexes: new Map(), rows: [] }

  constructor(model: Model) {
    this.contract = contractBuilder(model, {
      ids: (range) => this.#ids(range),
      forbids: (operation, prohibition) => {
        const ownOf = ({ forbids }: Operation): object[] => forbids.map(prohibition)
        return lazy(inherit(this.#prohibitions, operation, ({ overrides }) => overrides, ownOf))
      },
    })
  }

  expression(operation: Operation): string {
    return frozen(this.contract(operation))
  }

  /** The class's table of methods. `nameOf` gives the variable that holds a contract. */
  methods(owner: Class, nameOf: (method: Operation) => string): Code {
    if (!inheritsMany(owner)) {
      return table(methodSummaryOf(owner).first.map((method) => [method.name, nameOf(method)]))
    }
    const ownOf = ({ methods }: Class): unknown[] =>
      [...methods].map(([name, method]) => [name, new Code(nameOf(method))])
    return lazy(`$byName(${inherit(this.#methods, owner, ({ base }) => base, ownOf)})`)
  }

  /** The statements that must come before every expression written so far. */
  prelude(): string {
    const tables = [this.#prohibitions, this.#methods]
      .filter(({ rows }) => rows.length > 0)
      .map(({ name, rows }) => `const ${name} = ${lazy(literal(rows)).text};\n`)
    const statements = [...this.#statements, ...tables].join('')
    return FREEZE_HELPER + (statements && LAZY_HELPERS + statements)
  }

  #ids(range: IdRange): Code | string[] {
    const { family, start, end, declaration } = range
    if (start === end) return idsIn(range)
    if (!isLong(range)) return new Code(this.#declare(literal(idsIn(range))))

    if (!this.#families.has(family)) this.#families.set(family, this.#declare(literal(family)))
    const overrides = `${this.#families.get(family)}.slice(${start}, ${end})`
    const ids = declaration ? `${overrides}.concat(${literal(declaration)})` : overrides
    return new Code(this.#declare(lazy(`${ids}.sort()`).text))
  }

  #declare(value: string): string {
    const name = `$$list${this.#statements.length}`
    this.#statements.push(`const ${name} = ${value};\n`)
    return name
  }
}

const lazy = (expression: string): Code => new Code(`/* @__PURE__ */ $lazy(() => ${expression})`)

/** An expression for the items of `link`, and then those of its bases, the nearest first. */
function inherit<Link>(
  { name, indexes, rows }: Rows<Link>,
  link: Link,
  baseOf: (link: Link) => Link | undefined,
  ownOf: (link: Link) => readonly unknown[],
): string {
  const missing: Link[] = []
  let known = baseOf(link)
  for (; known && !indexes.has(known); known = baseOf(known)) missing.push(known)

  let base = known ? indexes.get(known)! : -1
  for (const next of missing.reverse()) {
    base = rows.push({ base, own: ownOf(next) }) - 1
    indexes.set(next, base)
  }
  return `$inherit(${literal(ownOf(link))}, ${name}(), ${base})`
}
