/** Where each value of a file's flow facts is made and used. */
import type { FlowFunction, Instruction, Register, SourceSymbol } from '../../source/index.ts'
import { addTo, cached, groupBy } from '../../util/index.ts'
import { placeKeyOf } from '../edge.ts'
import { usersOf } from '../flow/program.ts'
import type { Instructions } from '../instructions.ts'

export type Variable = readonly [owner: FlowFunction, register: Register]

export const usersIn = cached((facts: FlowFunction) => usersOf({ facts }))

export const tablesOf = cached((code: Instructions) => {
  const closures = new Map<FlowFunction, Register>()
  const reads = new Map<Instruction, Variable[]>()
  for (const owner of code.functions) {
    for (const [register, one] of owner.code.entries()) {
      if (one.op === 'function') closures.set(code.functions[one.index], register)
      else if (one.op === 'read') {
        addTo(reads, code.outer(owner, one.up).code[one.register], [owner, register])
      }
    }
  }
  const props = [...code.calls.values()].flatMap((call) =>
    (code.siteOf(call.one)!.props ?? []).map((prop, position) => ({ call, prop, position })),
  )
  return {
    closures,
    reads,
    passed: new Map(
      code.functions.flatMap((one) => {
        const site = code.file.facts.symbols[one.symbol!] as SourceSymbol | undefined
        return site?.passed ? [[placeKeyOf({ site }), one]] : []
      }),
    ),
    bySymbol: new Map(code.functions.map((one) => [one.symbol, one])),
    inner: groupBy(code.functions.slice(1), ({ parent }) => code.functions[parent]),
    propsBySymbol: groupBy(props, ({ call }) => code.siteOf(call.one)!.from),
  }
})
