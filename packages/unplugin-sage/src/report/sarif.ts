import {
  catalogue,
  type Diagnostic,
  hasPlace,
  type Place,
  printable,
  reasonOf,
  type RelatedPlace,
} from '@unplugin-sage/core/diagnostics'
import { version } from '../version.ts'
import { relocated, type Report } from './report.ts'

const LEVELS = { error: 'error', warning: 'warning', gap: 'note' }

/** SARIF 2.1.0, as code scanning services read it. */
export function toSarif(report: Report): object {
  const diagnostics = relocated(report)
  const codes = [...new Set(diagnostics.map(({ code }) => code))].sort()
  const rules = codes.map((id) => ({ id, shortDescription: { text: catalogue[id].reason } }))
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'unplugin-sage', version, rules } },
        columnKind: 'utf16CodeUnits',
        results: diagnostics.map(toResult),
      },
    ],
  }
}

function toResult(diagnostic: Diagnostic): object {
  const { code, severity, message, help, boundary, reason, cycle, related = [] } = diagnostic
  const steps = stepsOf(diagnostic).map((step) => ({ location: describedLocation(step) }))
  const lines = [message, reason && `rule: ${reasonOf(diagnostic)}`, help && `help: ${help}`]
  return {
    ruleId: code,
    level: LEVELS[severity],
    message: toMessage(lines.filter(Boolean).join('\n')),
    locations: hasPlace(diagnostic) ? [location(diagnostic)] : [],
    relatedLocations: related.map((step, id) => ({ id, ...describedLocation(step) })),
    ...(steps.length > 0 && { codeFlows: [{ threadFlows: [{ locations: steps }] }] }),
    ...(boundary !== undefined && { properties: { boundary, reason, cycle } }),
  }
}

/** A boundary's chain begins at the diagnostic's own place, and its last related place is the clause. */
function stepsOf(diagnostic: Diagnostic): readonly RelatedPlace[] {
  const { boundary, path, related = [] } = diagnostic
  if (!path) return []
  if (boundary === undefined || !hasPlace(diagnostic)) return related
  const message = `\`${path[0]}\` leads to \`${path[1]}\``
  return [{ ...diagnostic, message }, ...related.slice(0, -1)]
}

/** Even in plain text, SARIF takes `{0}` for a placeholder and `[a](b)` for a link. */
function toMessage(text: string): object {
  return {
    text: printable(text)
      .replace(/\{\d+\}|\{\{|\}\}/g, (braces) => braces.replace(/[{}]/g, '$&$&'))
      .replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]'),
  }
}

function describedLocation(place: RelatedPlace): object {
  return { ...location(place), message: toMessage(place.message) }
}

function location({ file, line, column, endLine, endColumn }: Place): object {
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  }
}
