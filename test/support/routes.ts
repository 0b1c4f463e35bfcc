/** Holds the check to real runs. In each route `draw` forbids `save`, and may or may not reach it. */
import { expect } from 'vitest'
import { Project } from '../../packages/core/src/project/index.ts'

export interface Route {
  /** It has "harmless" in it, unless the route is real. */
  readonly name: string
  readonly root: string
  /** Whether `save` ran. */
  readonly reaches: boolean
}

async function verdictOf({ name, root }: Route) {
  const { diagnostics } = await new Project({ cwd: root, cache: false }).current()
  const onCalls = diagnostics.filter(({ code }) => code.startsWith('calls.'))
  const others = diagnostics.filter((one) => !onCalls.includes(one))
  expect(others, name).toEqual([])
  const has = (kind: string) => onCalls.some(({ severity }) => severity === kind)
  return (['error', 'gap'] as const).find(has) ?? 'pass'
}

/** No real route passes and most are errors. No harmless route is an error and few are gaps. */
export async function expectSoundVerdicts(routes: readonly Route[]): Promise<void> {
  const tally = () => ({ error: [] as string[], gap: [] as string[], pass: [] as string[] })
  const [real, harmless] = [tally(), tally()]
  for (const route of routes) {
    expect(route.reaches, route.name).toBe(!route.name.includes('harmless'))
    ;(route.reaches ? real : harmless)[await verdictOf(route)].push(route.name)
  }

  const share = (names: string[], all: typeof real) =>
    names.length / Object.values(all).flat().length
  expect({ silent: real.pass, falseErrors: harmless.error }).toEqual({
    silent: [],
    falseErrors: [],
  })
  expect(share(real.error, real), real.gap.join('\n')).toBeGreaterThanOrEqual(0.7)
  expect(share(harmless.gap, harmless), harmless.gap.join('\n')).toBeLessThanOrEqual(0.25)
}
