/** The language's definitions, spelled out with no regard for speed and none of the checker's code. */
import {
  type Class,
  type Clause,
  idOf,
  lineage,
  type Method,
  methodSeen,
  seesField,
} from './random-models.ts'

const operationId = ({ owner, name }: Method) => `${idOf(owner)}::${name}`

export function reference(classes: Class[]) {
  const methods = classes.flatMap((one) => one.methods)

  /** The declaration that the class sees, and the one that each descendant sees. */
  function family(top: Class, name: string) {
    if (!methodSeen(top, name)) return []
    const below = classes.filter((one) => lineage(one).includes(top))
    return [...new Set(below.map((one) => operationId(methodSeen(one, name)!)))].sort()
  }

  const clausesOf = (method: Method, kind: Clause['kind']) =>
    method.clauses
      .filter((clause) => clause.kind === kind)
      .map(({ owner, name }) => ({
        targets: family(owner ?? method.owner, name),
        sameReceiver: owner === null,
      }))

  const callees = new Map(
    methods.map((one) => [
      operationId(one),
      clausesOf(one, 'invokes').flatMap(({ targets }) => targets),
    ]),
  )

  function distance(sources: string[], goals: string[]) {
    const seen = new Set<string>()
    for (let frontier = sources, steps = 1; frontier.length > 0; steps++) {
      const next = [...new Set(frontier.flatMap((id) => callees.get(id)!))]
      if (next.some((id) => goals.includes(id))) return steps
      frontier = next.filter((id) => !seen.has(id) && seen.add(id))
    }
    return undefined
  }

  const broken = methods.flatMap((method) => {
    const sources = family(method.owner, method.name)
    return clausesOf(method, 'forbid').flatMap(({ targets }) => {
      const steps = distance(sources, targets)
      return steps ? { owner: method.owner.name, sources, targets, steps } : []
    })
  })

  function contractOf(method: Method) {
    const { owner, name, kind, abstract, result, reads } = method
    const id = operationId(method)
    const declarations = lineage(owner).flatMap((one) =>
      one.methods.filter((other) => other.name === name),
    )
    return {
      id,
      kind,
      abstract,
      prose: 'm',
      result,
      reads,
      creates: method.creates.map((context) => ({ binding: 'it', context: idOf(context) })),
      invokes: clausesOf(method, 'invokes'),
      forbids: declarations.flatMap((one) =>
        clausesOf(one, 'forbid').map((clause) => ({ ...clause, declaredBy: operationId(one) })),
      ),
      dispatches: abstract ? family(owner, name).filter((other) => other !== id) : [],
    }
  }

  return {
    callees,
    broken,
    contracts: () => Object.fromEntries(methods.map((one) => [operationId(one), contractOf(one)])),
    /** Each as its class and its code, prohibitions aside. */
    faults: classes.flatMap((one) => codesOf(one).map((code) => `${one.name} ${code}`)),
  }
}

const when = (isBroken: unknown, code: string) => (isBroken ? [code] : [])

function codesOf(one: Class) {
  return [
    ...when(!one.abstract && owesMethod(one), 'classes.abstract_complete'),
    ...one.fields.flatMap(({ name, kind }) => [
      ...when(seesField(one.base, name), 'names.unique_members'),
      ...when(kind === 'state' && one.kind !== 'context', 'fields.context_state'),
    ]),
    ...one.methods.flatMap(codesOfMethod),
  ]
}

/** A concrete ancestor that leaves a method open has that fault, and no descendant repeats it. */
function owesMethod(one: Class) {
  const ancestors = lineage(one.base)
  const concrete = ancestors.findIndex(({ abstract }) => !abstract)
  return ancestors
    .slice(0, concrete < 0 ? undefined : concrete)
    .flatMap(({ methods }) => methods)
    .some((method) => method.abstract && methodSeen(one, method.name) === method)
}

function codesOfMethod({ owner, name, kind, result, override, ...method }: Method) {
  const inherited = methodSeen(owner.base, name)
  const overridden = override && inherited
  return [
    ...when(method.abstract && !owner.abstract, 'classes.abstract_methods'),
    ...when(override !== Boolean(inherited), 'classes.override_marker'),
    ...when(overridden && overridden.kind !== kind, 'classes.override_signature'),
    ...when(overridden && overridden.result !== result, 'classes.override_signature'),
    ...method.reads.flatMap((field) => when(!seesField(owner, field), 'envelopes.reads')),
    ...method.creates.flatMap((made) => when(made.kind !== 'context', 'envelopes.creates')),
    ...method.clauses.flatMap((clause) =>
      when(!methodSeen(clause.owner ?? owner, clause.name), 'envelopes.targets'),
    ),
  ]
}
