// What written rules cost a project that has none. The checker is bundled twice, once with the
// evidence step cut out, and fresh processes of both take turns. Figures are CPU time.
import { execFileSync } from 'node:child_process'
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { manifest, packageFolder, root as repository } from '../scripts/paths.mjs'
import { generateProject } from './graph/generate.mjs'
import { inScratchFolder, median, report } from './measure.mjs'

const RUNS = Number(process.env.RUNS ?? 31)
const SIZES = [
  { methods: 48, sources: 50, documents: 5 },
  { methods: 4800, sources: 1000, documents: 50 },
]

const CUTS = {
  'project/evidence/design-files.ts': `const none = { documents: [], faults: [] }
    export const readDesign = () => none`,
  'src/evidence/check.ts': 'export function checkEvidence() {}',
}

const PROBE = `
  const start = process.cpuUsage()
  const { loadProject } = await import('./core.js')
  const result = await loadProject({ root: process.argv[2] }).check()
  const { user, system } = process.cpuUsage(start)
  if (!result.passed) throw new Error(result.format())
  console.log((user + system) / 1000)`

async function bundleChecker(folder, cuts) {
  const unused = new Set(Object.keys(cuts))
  function load(id) {
    const file = Object.keys(cuts).find((name) => id.replaceAll('\\', '/').endsWith(name))
    unused.delete(file)
    return cuts[file]
  }

  await build({
    input: { core: join(packageFolder, 'src/core.ts') },
    platform: 'node',
    external: Object.keys(manifest.dependencies),
    plugins: [{ name: 'cut', load }],
    output: { dir: folder, format: 'esm' },
  })
  if (unused.size > 0) throw new Error(`found nothing to cut at ${[...unused].join(', ')}`)
  writeFileSync(join(folder, 'probe.js'), PROBE)
  return join(folder, 'probe.js')
}

const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' })

function generate(root, { methods, sources, documents }) {
  const model = join(root, 'architecture')
  node(join(repository, 'bench/generate-model.mjs'), model, String(methods), 'layered')
  generateProject(root, 'typescript', sources)
  const text = `# Notes\n\n${'A paragraph with `code` and no anchor.\n\n'.repeat(200)}`
  for (let at = 0; at < documents; at++) writeFileSync(join(model, `notes${at}.md`), text)
}

export default function run() {
  return inScratchFolder(async (folder) => {
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
    symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'), 'junction')
    const whole = await bundleChecker(join(folder, 'whole'), {})
    const cut = await bundleChecker(join(folder, 'cut'), CUTS)

    for (const size of SIZES) {
      const root = join(folder, `project-${size.methods}`)
      generate(root, size)
      const rounds = Array.from({ length: RUNS }, () =>
        [cut, whole, cut].map((probe) => Number(node(probe, root))),
      )

      const ms = median(rounds.map(([, withStep]) => withStep)).toFixed(0)
      const noise = median(rounds.map(([first, , second]) => second / first)).toFixed(3)
      const ratio = median(rounds.map(([a, withStep, b]) => withStep / ((a + b) / 2)))
      console.log(
        `${size.methods} methods, ${size.sources} source files, ${size.documents} documents: ${ms} ms`,
      )
      console.log(`       the cut build ÷ itself, which is the noise: ${noise}`)
      report('a cold check ÷ one with the evidence step cut out', ratio, { atMost: 1.05 })
    }
  })
}
