import { UsageError } from '@unplugin-sage/core/diagnostics'

export function wholeNumber(flag: string, given: unknown, least: number, most = Infinity): number {
  if (typeof given === 'number' && Number.isInteger(given) && given >= least && given <= most) {
    return given
  }
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`
  throw new UsageError(`\`${flag}\` cannot be \`${String(given)}\``, `give a whole number ${range}`)
}
