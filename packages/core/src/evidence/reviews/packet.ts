import { dedent } from '../indentation.ts'
import type { Entry, WrittenRule } from '../rules.ts'
import { REVIEW_VERSION } from './format.ts'

const LABELS = { present: '', skipped: 'Skipped', todo: 'TODO', not_applicable: 'N/A' }

/** What a reviewer reads: the rule and all its entries, as Markdown. */
export function formatPacket({ name, place, text, implementations, tests }: WrittenRule): string {
  const blocks = [
    `<!-- sage review, format version ${REVIEW_VERSION} -->`,
    `# Review of \`${name}\``,
    'Does the code keep this rule, and would the tests fail if it did not?',
    '## Rule',
    `\`${place.file}:${place.line}\``,
    fenced(text, 'md'),
    ...section('Implementations', implementations),
    ...section('Tests', tests),
  ]
  return `${blocks.join('\n\n')}\n`
}

function section(title: string, entries: readonly Entry[]): string[] {
  return [`## ${title}`, ...(entries.length > 0 ? entries.flatMap(describe) : ['None.'])]
}

function describe({ place: { file }, startLine, status, reason, text }: Entry): string[] {
  const note = [LABELS[status], reason].filter(Boolean).join(': ')
  const code = dedent(text.split('\n')).join('\n')
  return [`\`${file}:${startLine}\` ${note}`.trimEnd(), fenced(code, file.split('.').at(-1)!)]
}

/** The fence is longer than any in the text, which so stays text. */
function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${text}\n${fence}`
}
