import {
  type Diagnostic,
  errorAt,
  type Fault,
  nearestName,
  type Range,
  type RelatedPlace,
  type SourceText,
} from '../diagnostics/index.ts'
import { LIMITS } from '../diagnostics/messages/limits.ts'

/** Looking for a near name reads every name in scope, so a flood of faults gets none. */
const MOST_SUGGESTIONS = 200

export class Reporter {
  readonly diagnostics: Diagnostic[] = []
  #suggestions = 0

  report(source: SourceText, range: Range, fault: Fault, related?: RelatedPlace): void {
    if (this.diagnostics.length > LIMITS.modelFaults) return
    const diagnostic = errorAt(source.place(range), fault)
    this.diagnostics.push(related ? { ...diagnostic, related: [related] } : diagnostic)
  }

  suggest(find: () => string | undefined): string | undefined {
    return this.#suggestions++ < MOST_SUGGESTIONS ? find() : undefined
  }

  nearest(name: string, candidates: () => Iterable<string>): string | undefined {
    return this.suggest(() => nearestName(name, candidates()))
  }
}

export function note(source: SourceText, range: Range, message: string): RelatedPlace {
  return { ...source.place(range), message }
}

export function firstDeclared(source: SourceText, range: Range): RelatedPlace {
  return note(source, range, 'first declared here')
}
