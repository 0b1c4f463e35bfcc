import type { CodeAnalysis } from '@unplugin-sage/core/check'
import { disk, FileReader } from '@unplugin-sage/core/host'
import { findDeclaration, findOperation, findUnit, type Unit } from '@unplugin-sage/core/model'
import { locatorOf, type Snapshot } from '@unplugin-sage/core/project'
import { resolve } from 'pathe'
import type { Lookups, UnitKey } from '../shared/protocol.ts'
import { lookUpBoundary } from './boundaries/details.ts'
import { describeCode } from './code/unit-code.ts'
import { describeUsage } from './code/usage.ts'
import { SERVED_FUNCTION_LOOKUPS } from './functions/lookups.ts'
import { type Host, shownFiles } from './host.ts'
import { snapshotOnScreen } from './last-good.ts'
import { MAP_LOOKUPS } from './map/lookups.ts'

const MOST_ITEMS = 200
const MOST_FILE_MIB = 8

/** `params` come from a URL, so any may be missing. `undefined` answers "not found". */
type Lookup<Name extends keyof Lookups> = (
  host: Host,
  params: Partial<Lookups[Name]['params']>,
) => Promise<Lookups[Name]['answer'] | undefined>

export const LOOKUPS: { readonly [Name in keyof Lookups]: Lookup<Name> } = {
  ...MAP_LOOKUPS,
  boundary: lookUpBoundary,

  async file(host, { file }) {
    const snapshot = await host.project.current()
    if (!file || !host.mayShow(snapshot, file)) return undefined

    const lastGood = snapshotOnScreen(host.project, snapshot).sourceOf(file)?.text
    // While the model is broken the checker reads no code unasked, and with broken settings none.
    const isBroken = snapshot.results.model === 'failed' && !snapshot.sourceOf(file)
    const text =
      (isBroken ? await host.project.currentWithGraph() : snapshot).sourceOf(file)?.text ??
      (lastGood === undefined ? undefined : readText(resolve(snapshot.root, file)))
    return text === undefined ? undefined : { text, ...(lastGood !== text && { lastGood }) }
  },

  async code(host, key) {
    const snapshot = snapshotOnScreen(host.project, await host.project.current())
    const found = codeAndUnit(snapshot, key)
    return found && describeCode(...found, shownFiles(host, snapshot))
  },

  async usage(host, key) {
    const snapshot = snapshotOnScreen(host.project, await host.project.current())
    const found = codeAndUnit(snapshot, key)
    const options = { isShown: shownFiles(host, snapshot), limit: MOST_ITEMS, withImpact: true }
    return found && describeUsage(...found, options)
  },

  ...SERVED_FUNCTION_LOOKUPS,

  recording: ({ recording }) => Promise.resolve(recording?.current()),

  async operations(host, { file, digest = '', lines = '' }) {
    const snapshot = await host.project.current()
    if (!file || !host.mayShow(snapshot, file)) return undefined
    const locate = locatorOf(snapshot, { [file]: digest })
    return lines.split(',').map((line) => locate({ file, line: Number(line) }))
  },
}

function readText(path: string): string | undefined {
  const content = new FileReader(disk).read(path, MOST_FILE_MIB)
  return content?.fault ? undefined : content?.text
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
