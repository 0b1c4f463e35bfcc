// Our verdicts beside those of dependency-cruiser, which runs with the application's own settings.
import { symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { measureProcess } from '../graph/process.mjs'
import { installFolder, installTools } from '../install.mjs'
import { report, writeFiles } from '../measure.mjs'
import { HEXAGON, inCheckout } from './applications.mjs'
import { check, printFindings } from './check.mjs'
import { IMPORTS, QUERIES } from './hexagon-plants.mjs'
import { peerBin } from './peers.mjs'

/** Its rules on layers, tests and development packages, each with our boundary. */
const BOUNDARY_OF = {
  'no-domain-to-api-deps': 'domain_without_api',
  'no-domain-to-app-deps': 'domain_without_application',
  'no-domain-to-infra-deps': 'domain_without_infrastructure',
  'no-infra-to-api-deps': 'infrastructure_without_api',
  'no-command-query-to-api-deps': 'use_cases_without_api',
  'not-to-test': 'tests_stay_out',
  'not-to-spec': 'tests_stay_out',
  'not-to-dev-dep': 'production_packages',
}

/** dependency-cruiser knows a development package only where it is installed. */
const DEVELOPMENT_PACKAGES = ['supertest@6.3.4', '@types/express@4.17.21']

/** Why the verdicts differ, by file. */
const REASONS = {
  'src/modules/user/domain/through-barrel.ts': 'dependency-cruiser does not look through a barrel',
  'src/modules/user/domain/uses-package.ts':
    'its pattern for requests also matches the name of a package',
  'src/modules/user/spec-of-spec.spec.ts': 'a spec is the target, so no clause can hold it too',
}

export default function () {
  return inCheckout(HEXAGON, (root) => {
    const folder = join(installFolder(), 'hexagon-packages')
    symlinkSync(
      dirname(installTools(folder, DEVELOPMENT_PACKAGES, 'supertest')),
      join(root, 'node_modules'),
    )
    const today = check(root)
    printFindings(today)
    compare('the code', verdictsOf(today.breaches), cruise(root))

    writeFiles(root, IMPORTS)
    const [ours, theirs] = [verdictsOf(check(root).breaches), cruise(root)]
    compare(`${IMPORTS.length} planted files`, ours, theirs)
    score('imports, dependency-cruiser', IMPORTS, theirs)
    score('imports', IMPORTS, ours)

    writeFiles(root, QUERIES)
    const { breaches, gaps } = check(root)
    score('queries', QUERIES, verdictsOf(breaches), verdictsOf(gaps))
  })
}

const verdictsOf = (found) => found.map(({ file, boundary }) => ({ file, boundary }))

function boundariesAt(file, verdicts) {
  const names = verdicts.filter((verdict) => verdict.file === file).map(({ boundary }) => boundary)
  return [...new Set(names)].sort().join(', ') || 'nothing'
}

function cruise(root) {
  const args = ['src', '--config', '.dependency-cruiser.js', '--output-type', 'json']
  const { stdout } = measureProcess(peerBin('depcruise'), args, { cwd: root, keepOutput: true })
  return JSON.parse(stdout)
    .summary.violations.map(({ from, rule }) => ({ file: from, boundary: BOUNDARY_OF[rule.name] }))
    .filter(({ boundary }) => boundary)
}

function compare(subject, ours, theirs) {
  console.log(
    `\nOn ${subject}: ${ours.length} breaches, and ${theirs.length} for dependency-cruiser.`,
  )
  const files = new Set([...ours, ...theirs].map(({ file }) => file))
  const different = [...files].filter(
    (file) => boundariesAt(file, ours) !== boundariesAt(file, theirs),
  )
  for (const file of different) {
    const verdicts = `ours ${boundariesAt(file, ours)}; theirs ${boundariesAt(file, theirs)}`
    console.log(`  ${file}: ${verdicts} (${REASONS[file] ?? 'no reason is known'})`)
  }
  report('differences without a reason', different.filter((file) => !REASONS[file]).length, {
    atMost: 0,
  })
}

function score(subject, plants, errors, gaps = []) {
  const wrong = plants.filter(
    ([file, , boundary = 'nothing']) => boundariesAt(file, errors) !== boundary,
  )
  console.log(`\nRight on ${plants.length - wrong.length} of ${plants.length} ${subject}`)
  for (const [file] of wrong) {
    console.log(
      `  ${file}: errors of ${boundariesAt(file, errors)}; gaps of ${boundariesAt(file, gaps)}`,
    )
  }
}
