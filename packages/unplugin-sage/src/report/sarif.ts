import {
  catalogue,
  type Diagnostic,
  hasPlace,
  type Place,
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
  const { code, severity, message, help, path, related = [] } = diagnostic
  const steps = related.map((step) => ({ location: describedLocation(step) }))
  return {
    ruleId: code,
    level: LEVELS[severity],
    message: { text: help ? `${message}\nhelp: ${help}` : message },
    locations: hasPlace(diagnostic) ? [location(diagnostic)] : [],
    relatedLocations: related.map((step, id) => ({ id, ...describedLocation(step) })),
    ...(path && steps.length > 0 && { codeFlows: [{ threadFlows: [{ locations: steps }] }] }),
  }
}

function describedLocation(place: RelatedPlace): object {
  return { ...location(place), message: { text: place.message } }
}

function location({ file, line, column, endLine, endColumn }: Place): object {
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  }
}
