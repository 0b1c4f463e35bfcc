import { joinWords, UsageError } from '@unplugin-sage/core/diagnostics'
import { unicodeEscape } from '../generate/literals.ts'
import { toGithub } from './github.ts'
import { relocated, type Report } from './report.ts'
import { toSarif } from './sarif.ts'
import { type Colors, renderAll, renderOptions } from './text.ts'

export const FORMATS = ['text', 'json', 'sarif', 'github'] as const

export type Format = (typeof FORMATS)[number]

export function parseFormat<Name extends string>(given: unknown, formats: readonly Name[]): Name {
  const format = formats.find((one) => one === given)
  if (format) return format
  throw new UsageError(`there is no format \`${String(given)}\``, `use ${joinWords(formats, 'or')}`)
}

/** `extras` are further keys of the JSON object. */
export function formatReport(report: Report, format: Format, palette: Colors, extras = {}): string {
  switch (format) {
    case 'text':
      return renderAll(report.diagnostics, renderOptions(report, palette))
    case 'json':
      return toJson({ results: report.results, diagnostics: relocated(report), ...extras })
    case 'sarif':
      return toJson(toSarif(report))
    case 'github':
      return toGithub(report)
  }
}

/** JSON may hold these as they are, but they would act on a terminal. */
const CONTROL = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g

const toJson = (value: object): string =>
  JSON.stringify(value, null, 2).replace(CONTROL, unicodeEscape)
