import type { Lookups } from '../shared/protocol.ts'
import type { Host } from './host.ts'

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
}
