/** Random models of two crates, as plain data and as files. */
import fc from 'fast-check'

export interface Clause {
  kind: 'invokes' | 'forbid'
  /** `null` stands for `self`. */
  owner: Class | null
  name: string
}

export interface Method {
  owner: Class
  name: string
  kind: 'fn' | 'query'
  result: string
  override: boolean
  abstract: boolean
  clauses: Clause[]
  reads: string[]
  creates: Class[]
}

export interface Class {
  name: string
  crate: string
  /** `null` for the crate's root. */
  module: string | null
  kind: 'class' | 'context'
  abstract: boolean
  base: Class | null
  fields: { name: string; kind: 'input' | 'state' }[]
  methods: Method[]
}

const CRATES = ['app', 'lib']
const MODULES = [null, 'm', 'n']
const METHODS = ['f', 'g', 'constructor']
const FIELDS = ['x', '__proto__']

export const lineage = (one: Class | null): Class[] => (one ? [one, ...lineage(one.base)] : [])

export const methodSeen = (from: Class | null, name: string) =>
  lineage(from)
    .flatMap(({ methods }) => methods)
    .find((method) => method.name === name)

export const seesField = (from: Class | null, name: string) =>
  lineage(from).some(({ fields }) => fields.some((field) => field.name === name))

/** Every choice is drawn from a list of numbers, so that fast-check can shrink a model. */
class Dice {
  readonly #numbers: Iterator<number, undefined>
  readonly #slipsInHundred: number

  constructor(numbers: number[], slipsInHundred: number) {
    this.#numbers = numbers.values()
    this.#slipsInHundred = slipsInHundred
  }

  below = (count: number) => (this.#numbers.next().value ?? 0) % count
  oneIn = (count: number) => this.below(count) === count - 1
  pick = <Item>(items: readonly Item[]) => items[this.below(items.length)]
  /** Whether to break a rule here. */
  slips = () => 99 - this.below(100) < this.#slipsInHundred
}

function drawClass(dice: Dice, earlier: Class[]): Class {
  // Half of the bases are recent, which makes hierarchies deep as well as wide.
  const candidates = dice.oneIn(2) ? earlier.slice(-2) : earlier
  const base = dice.oneIn(4) ? null : (dice.pick(candidates) ?? null)
  const kind = base?.kind ?? (dice.oneIn(4) ? 'context' : 'class')
  const one: Class = {
    name: `C${earlier.length}`,
    crate: dice.pick(CRATES),
    module: dice.pick(MODULES),
    kind,
    abstract: kind === 'class' && dice.oneIn(3),
    base,
    fields: [],
    methods: [],
  }

  for (const name of FIELDS) {
    if (!(seesField(base, name) ? dice.slips() : dice.oneIn(3))) continue
    const isState = kind === 'context' ? dice.oneIn(2) : dice.slips()
    one.fields.push({ name, kind: isState ? 'state' : 'input' })
  }
  for (const name of METHODS) {
    const isOwed = !one.abstract && methodSeen(base, name)?.abstract
    if (isOwed ? !dice.slips() : dice.oneIn(2)) one.methods.push(drawMethod(dice, one, name))
  }
  return one
}

function drawMethod(dice: Dice, owner: Class, name: string): Method {
  const inherited = methodSeen(owner.base, name)
  const kept = <Value>(value: Value | undefined, others: Value[]) =>
    value === undefined || dice.slips() ? dice.pick(others) : value

  return {
    owner,
    name,
    kind: kept(inherited?.kind, ['fn', 'query']),
    result: kept(inherited?.result, ['u32', '(u32,)', 'Vec<u32>']),
    override: Boolean(inherited) !== dice.slips(),
    abstract: owner.abstract ? dice.oneIn(2) : dice.slips(),
    clauses: [],
    reads: [],
    creates: [],
  }
}

function drawEnvelope(dice: Dice, method: Method, classes: Class[]) {
  for (let left = dice.below(4); left > 0; left--) {
    const owner = dice.oneIn(4) ? null : dice.pick(classes)
    const name = dice.pick(METHODS)
    if (!methodSeen(owner ?? method.owner, name) && !dice.slips()) continue
    method.clauses.push({ kind: dice.pick(['invokes', 'forbid']), owner, name })
  }

  const field = dice.pick(FIELDS)
  if (seesField(method.owner, field) ? dice.oneIn(2) : dice.slips()) method.reads.push(field)
  const created = dice.pick(classes)
  if (created.kind === 'context' ? dice.oneIn(2) : dice.slips()) method.creates.push(created)
}

/** Without slips, a model can break only its prohibitions. */
export const randomModels = (slipsInHundred: number) =>
  fc
    .tuple(
      fc.integer({ min: 1, max: 50 }),
      fc.array(fc.noBias(fc.nat(9999)), { minLength: 3000, maxLength: 3000 }),
    )
    .map(([size, numbers]) => {
      const dice = new Dice(numbers, slipsInHundred)
      const classes: Class[] = []
      while (classes.length < size) classes.push(drawClass(dice, classes))
      for (const method of classes.flatMap(({ methods }) => methods)) {
        if (!method.abstract) drawEnvelope(dice, method, classes)
      }
      // Printed as objects, which point at each other, a counterexample would never end.
      const toText = () => Object.values(filesOf(classes)).join('\n')
      return Object.assign(classes, { [fc.toStringMethod]: toText })
    })

export const idOf = ({ crate, module, name }: Class) =>
  [crate, module, name].filter(Boolean).join('::')

function pathTo(target: Class, from: Class) {
  const id = idOf(target)
  return target.crate === from.crate ? id.replace(/^\w+/, 'crate') : `$${id}`
}

function methodText({ owner, name, kind, result, ...method }: Method) {
  const clauses = [
    ...method.clauses.map((clause) => {
      const path = (clause.owner ? `${pathTo(clause.owner, owner)}::` : 'self.') + clause.name
      return clause.kind === 'invokes' ? `invokes ${path}();` : `forbid transitive ${path};`
    }),
    ...method.reads.map((field) => `reads self.${field};`),
    ...method.creates.map((context) => `creates it: ${pathTo(context, owner)};`),
  ]
  const body = method.abstract ? 'abstract;' : `envelope { ${clauses.join(' ')} }`
  return `${method.override ? 'override ' : ''}${kind} ${name}() -> ${result} { """m""" ${body} }`
}

type Order = <Item>(items: Item[]) => Item[]

/** A class takes one line, so a diagnostic's line says whose it is. */
function classText(one: Class, order: Order) {
  const head = `${one.abstract ? 'abstract ' : ''}${one.kind} ${one.name}`
  const base = one.base ? ` extends ${pathTo(one.base, one)}` : ''
  const fields = one.fields.map(({ kind, name }) => `${kind} ${name}: u32;`)
  const members = order([...fields, ...one.methods.map(methodText)])
  return `${head}${base} { """c""" ${members.join(' ')} }`
}

/** `order` arranges everything whose order must not matter, the crates' folders included. */
export function filesOf(classes: Class[], order: Order = (items) => items) {
  const files = order([...CRATES]).flatMap((crate, folder) => {
    const entries = [
      `depends $${CRATES.find((other) => other !== crate)};`,
      'module m;',
      'module n;',
    ]
    const manifest = `crate ${crate} { """c""" ${order(entries).join(' ')} }`

    return MODULES.map((module) => {
      const own = classes.filter((one) => one.crate === crate && one.module === module)
      const header = module ? `module crate::${module};` : manifest
      const lines = [header, ...order(own).map((one) => classText(one, order))]
      return [`architecture/${folder}/${module ?? 'crate'}.sage`, lines.join('\n')] as const
    })
  })
  return Object.fromEntries(order(files))
}
