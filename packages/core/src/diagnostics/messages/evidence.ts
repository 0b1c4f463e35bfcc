import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault } from '../wording.ts'

const NAME_FORM = 'a name is letters, digits, `_` and `-`, in parts joined by dots'

export const duplicateRule = (name: string): Fault =>
  fault('evidence.duplicate', `the rule \`${name}\` is defined twice`, 'rename one of them')

export const unknownRule = (name: string, nearest?: string): Fault =>
  fault(
    'evidence.dangling',
    `there is no written rule \`${name}\``,
    didYouMean(nearest, "a full name is the file's path in the design folder, then the anchor"),
  )

export const badName = (name: string): Fault =>
  fault('evidence.malformed', name ? `\`${name}\` is not one name` : 'no rule is named', NAME_FORM)

export const badFileName = (name: string): Fault =>
  fault(
    'evidence.malformed',
    `this file's path gives the rule the name \`${name}\`, which no entry could use`,
    `rename the file or its folder: ${NAME_FORM}`,
  )

export const misplacedAnchor = fault(
  'evidence.malformed',
  'this anchor does not open a paragraph',
  'put an empty line before it, or write `{spec}` to refer to a rule',
)

export const anchorWithoutProse = fault(
  'evidence.malformed',
  'no prose follows this anchor in its paragraph',
  'state the rule straight after the anchor, with no empty line between them',
)

export const mergeConflict = fault(
  'evidence.malformed',
  'this text has a merge conflict',
  'keep the lines that you want, and remove the markers',
)

export const entryWithoutName = fault(
  'evidence.malformed',
  '`{anchor}` is not followed by a name in backticks',
  "write the rule's full name in backticks, with no space before it",
)

export const badEntryEnding = (words: string): Fault =>
  fault(
    'evidence.malformed',
    `\`${words}\` cannot follow the rule's name`,
    'give each rule an entry of its own, and mark a gap with `TODO: reason` or `N/A: reason`',
  )

export const entryWithoutTest = fault(
  'evidence.malformed',
  'this test entry stands before no test',
  'move it straight above a test, or add `TODO: reason` if there is none yet',
)

export const conditionalEntry = fault(
  'evidence.malformed',
  'a test entry cannot stand inside `cfg_attr`',
  'write `#[sage::test(…)]` by itself',
)

export const unclosedRegion = (opener: string): Fault =>
  fault('evidence.unbalanced', 'this region is never closed', `end it with a line \`${opener} >>\``)

export const unopenedRegion = fault(
  'evidence.unbalanced',
  'this `>>` closes no region',
  'remove it, or append `<<` to the entry that it belongs to',
)

export const missingImplementation = (name: string): Fault =>
  fault(
    'evidence.missing',
    `the rule \`${name}\` has no implementation entry`,
    `write // {anchor}\`${name}\` above the code that keeps it; if there is none, add \`TODO: reason\` or \`N/A: reason\` to that comment`,
  )

export const missingTest = (name: string): Fault =>
  fault(
    'evidence.missing',
    `the rule \`${name}\` has no test entry`,
    `write \`// @sage test ${name}\` above a test of it; if there is none, add \`TODO: reason\` or \`N/A: reason\` to that comment`,
  )

export const skippedTest = (name: string): Fault =>
  fault(
    'evidence.skipped_test',
    `this test is skipped, and the rule \`${name}\` has no other`,
    'let the test run, or mark its entry with `TODO: reason` (in Rust, move it into `mod todo`)',
  )

export const unparsedEntries = (reason: string): Fault =>
  fault(
    'source.unparsed',
    `this file does not parse, so its entries are unknown: ${reason}`,
    'mend the file, or leave it out with the `exclude` setting',
  )

export const unreadableDocument = (path: string, reason: string): Fault =>
  fault('project.unreadable', `${path} cannot be read, so its rules are unknown`, reason)

export const missingDesignFolder = (folder: string): Fault =>
  fault(
    'project.settings',
    `\`design\` names ${folder}, which is not a folder`,
    'name the folder that holds the design documents',
  )
