import type { CodeAnalysis } from '@unplugin-sage/core/check'
import { findDeclaration, findOperation, findUnit, type Unit } from '@unplugin-sage/core/model'
import { locatorOf, type Snapshot } from '@unplugin-sage/core/project'
import type { Lookups, UnitKey } from '../shared/protocol.ts'
import { describeCode } from './code/unit-code.ts'
import { describeUsage } from './code/usage.ts'
import { type Host, shownFiles } from './host.ts'

const MOST_ITEMS = 200

/** `params` come from a URL, so any may be missing. `undefined` answers "not found". */
type Lookup<Name extends keyof Lookups> = (
  host: Host,
  params: Partial<Lookups[Name]['params']>,
) => Promise<Lookups[Name]['answer'] | undefined>

export const LOOKUPS: { readonly [Name in keyof Lookups]: Lookup<Name> } = {
  async file(host, { file }) {
    const snapshot = await host.project.current()
    const source = file && host.mayShow(snapshot, file) ? snapshot.sourceOf(file) : undefined
    return source && { text: source.text }
  },

  async code(host, key) {
    const snapshot = await host.project.current()
    const found = codeAndUnit(snapshot, key)
    return found && describeCode(...found, shownFiles(host, snapshot))
  },

  async usage(host, key) {
    const snapshot = await host.project.current()
    const found = codeAndUnit(snapshot, key)
    const options = { isShown: shownFiles(host, snapshot), limit: MOST_ITEMS, withImpact: true }
    return found && describeUsage(...found, options)
  },

  recording: ({ recording }) => Promise.resolve(recording?.current()),

  async operations(host, { file, digest = '', lines = '' }) {
    const snapshot = await host.project.current()
    if (!file || !host.mayShow(snapshot, file)) return undefined
    const locate = locatorOf(snapshot, { [file]: digest })
    return lines.split(',').map((line) => locate({ file, line: Number(line) }))
  },
}

function codeAndUnit(
  { code, model }: Snapshot,
  { id = '', kind }: Partial<UnitKey>,
): [CodeAnalysis, Unit] | undefined {
  const unit = [findUnit, findDeclaration, findOperation]
    .map((find) => find(model, id))
    .find((one) => one !== undefined && one.kind === kind)
  return code && unit && [code, unit]
}
