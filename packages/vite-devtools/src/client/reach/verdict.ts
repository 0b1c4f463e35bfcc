import { plural } from '@unplugin-sage/core/diagnostics'
import type { ChainStep } from '../../shared/functions/reach.ts'
import type { Tone } from '../ui/blocks.tsx'

/** What the model, the code and the boundaries each say. A part is absent where it has no say. */
export interface Evidence {
  readonly model?: {
    /** How many permitted calls lead there, if any do. */
    readonly calls?: number
    readonly isExact: boolean
  }
  readonly code?: { readonly chain?: readonly ChainStep[]; readonly hasBlindSpots: boolean }
  /** What a new call would break. */
  readonly guard?: 'a prohibition' | 'a boundary'
  /** There are boundaries, and they could not be asked about a new call. */
  readonly isUnjudged?: boolean
}

export interface Verdict {
  readonly tone: Tone
  readonly title: string
  readonly text: string
}

export function verdictOn({ model, code, guard, isUnjudged }: Evidence): Verdict {
  const chain = code?.chain
  const isPermitted = model?.calls !== undefined
  if (chain?.every(({ doubt }) => !doubt)) {
    const way = `The code gets there in ${plural(chain.length, 'step')}`
    const faults = chain.flatMap(({ fault }) => fault ?? [])
    if (faults.length === 0 && (isPermitted || !model)) {
      return {
        tone: 'passed',
        title: 'Yes',
        text: `${way}${model ? ', as the model permits' : ''}.`,
      }
    }
    const isExcused = faults.length > 0 && faults.every(({ excusedBy }) => excusedBy)
    const breach = isExcused ? 'by a fault that is excused' : 'and breaks a rule on the way'
    const text = [
      way,
      model && !isPermitted && 'although the model permits no path',
      faults.length > 0 && breach,
    ]
    return {
      tone: isExcused || faults.length === 0 ? 'warning' : 'failed',
      title: 'Yes',
      text: `${text.filter(Boolean).join(', ')}.`,
    }
  }

  if (isPermitted) {
    const way = model.calls
      ? `The shortest permitted path takes ${plural(model.calls, 'call')}.`
      : 'It dispatches to it.'
    const unused = code && !chain ? ' The code is not known to take it.' : ''
    const title = model.isExact ? 'Yes' : 'Only through an override'
    return { tone: 'passed', title, text: way + unused }
  }
  if (chain) {
    const text = `The code may get there, through a call whose target is not certain${model ? '. The model permits no path' : ''}.`
    return { tone: 'gap', title: 'Perhaps', text }
  }

  const kinds = [model && 'permitted', code && 'written'].filter(Boolean).join(' or ')
  const none = `No chain of ${kinds} calls`
  const title = code?.hasBlindSpots ? 'Not as far as is known' : 'No'
  if (guard) {
    return { tone: 'failed', title, text: `${none} leads there, and a call would break ${guard}.` }
  }
  const unasked = model ? ', though no prohibition forbids one' : ''
  const rest = isUnjudged ? unasked : ', though no clause forbids one'
  return { tone: 'skipped', title, text: `${none} leads there${rest}.` }
}
