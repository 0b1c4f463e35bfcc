/** Checks a saved trace in the page, and lays it out for stepping. */
import { contractsOf, type Model } from '@unplugin-sage/core/model'
import {
  headerOf,
  type Locate,
  replayTrace,
  type SourcePosition,
  type TraceEvent,
  type TraceFinding,
  type TraceStep,
} from '@unplugin-sage/core/observe'
import { addTo } from '@unplugin-sage/core/util'
import { lookUp } from '../state/lookups.ts'
import { CallTree, type TreeCall } from './tree.ts'

const LINES_PER_REQUEST = 500

export interface SavedCall extends TreeCall {
  readonly findings: TraceFinding[]
  /** Positions among the steps. */
  readonly enteredAt: number
  exitedAt: number
}

export interface Step {
  readonly line: number
  readonly event: TraceEvent
  /** The call that it begins or ends, or in which it happens. */
  readonly call: SavedCall | undefined
}

export interface Replayed {
  readonly steps: readonly Step[]
  readonly tree: CallTree<SavedCall>
  readonly checkedBy: Model
  /** By line. */
  readonly findings: readonly TraceFinding[]
}

export async function replay(text: string, model: Model): Promise<Replayed> {
  const contracts = contractsOf(model)
  const digests = headerOf(text)?.sources
  const positions: SourcePosition[] = []
  if (digests) {
    const onStep = ({ event }: TraceStep): void => {
      if ('source' in event && event.source) positions.push(event.source)
    }
    replayTrace(text, contracts, { onStep })
  }

  const timeline = new Timeline()
  const locate = await locatorFor(positions, digests)
  const { findings } = replayTrace(text, contracts, { locate, onStep: (one) => timeline.add(one) })
  for (const finding of findings) timeline.calls.get(finding.call!)?.findings.push(finding)
  const tree = new CallTree([...timeline.calls.values()])
  return { steps: timeline.steps, tree, findings, checkedBy: model }
}

class Timeline {
  readonly steps: Step[] = []
  readonly calls = new Map<number, SavedCall>()
  /** It may hold ended calls, but never as its last. */
  readonly #stack: SavedCall[] = []

  add({ line, event, entered, exited }: TraceStep): void {
    const at = this.steps.length
    if (entered) {
      const parentKey = entered.parent === null ? undefined : String(entered.parent)
      const key = String(entered.id)
      const call = { ...entered, key, parentKey, findings: [], enteredAt: at, exitedAt: Infinity }
      this.calls.set(call.id, call)
      this.#stack.push(call)
    }

    const { enter, exit, parent } = event as Record<'enter' | 'exit' | 'parent', number | undefined>
    const named = enter ?? exit ?? parent
    const call = named === undefined ? this.#stack.at(-1) : this.calls.get(named)
    this.steps.push({ line, event, call })

    if (exited !== undefined) this.calls.get(exited)!.exitedAt = at
    while (this.#stack.length > 0 && this.#stack.at(-1)!.exitedAt <= at) this.#stack.pop()
  }
}

/** Only a server has the source that positions point into. */
async function locatorFor(
  positions: readonly SourcePosition[],
  digests: Readonly<Record<string, string>> = {},
): Promise<Locate> {
  const linesByFile = new Map<string, number[]>()
  for (const { file, line } of positions) addTo(linesByFile, file, line)

  const answers = new Map<string, ReturnType<Locate>>()
  for (const [file, all] of linesByFile) {
    if (!Object.hasOwn(digests, file)) continue
    for (const pending = [...new Set(all)]; pending.length > 0;) {
      const lines = pending.splice(0, LINES_PER_REQUEST)
      const found = await lookUp('operations', { file, digest: digests[file], lines: lines.join() })
      found?.forEach((answer, at) => answers.set(`${lines[at]} ${file}`, answer))
    }
  }

  return ({ file, line }) => {
    if (!Object.hasOwn(digests, file)) return { reason: "the header's `sources` lacks the file" }
    return answers.get(`${line} ${file}`) ?? { reason: 'the explorer does not have the file' }
  }
}
