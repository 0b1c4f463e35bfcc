// Five rules, and edits that must fail or pass the application's own `vite build`.
import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { installFolder } from '../install.mjs'
import { report, writeFiles } from '../measure.mjs'
import { BULLETPROOF, git, inCheckout } from './applications.mjs'
import { BREACHES, CONTROLS } from './bulletproof-plants.mjs'
import { check, printFindings } from './check.mjs'

/** The development packages that its build needs. */
const BUILD_TOOLS =
  /^(vite|vite-tsconfig-paths|@vitejs\/.*|typescript|postcss|autoprefixer|@?tailwindcss.*|msw|@mswjs\/data|js-cookie)$/

const CONFIG_FILE = 'vite.sage.config.ts'
const CONFIG = `import config from './vite.config'
export default async () => {
  const { default: sage } = await import(process.env.SAGE_PLUGIN)
  return { ...config, plugins: [sage(), ...config.plugins] }
}
`

export default function () {
  return inCheckout(BULLETPROOF, (root) => {
    symlinkSync(installDependencies(root), join(root, 'node_modules'))
    printFindings(check(root))
    writeFiles(root, [[CONFIG_FILE, CONFIG]])
    git(root, 'add', '.')

    const controls = Object.values(CONTROLS)
    const harmless = build(root, controls)
    if (!harmless.passed) console.log(harmless.output)
    report('harmless edits that pass', harmless.passed ? controls.length : 0, {
      atLeast: controls.length,
    })

    const caught = BREACHES.filter(({ name, expected, edit }) => {
      const { passed, output, broken } = build(root, [edit])
      const isRight = !passed && broken.join() === expected.join()
      console.log(`  ${name}: ${passed ? 'passes' : `fails with ${broken.join(', ')}`}`)
      if (!isRight) console.log(output)
      return isRight
    })
    report('breaches that fail with the right boundary', caught.length, {
      atLeast: BREACHES.length,
    })
  })
}

/** Builds with the edits, and takes them back. */
function build(root, edits) {
  for (const [file, text] of edits.flatMap(Object.entries)) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    appendFileSync(join(root, file), `\n${text}\n`)
  }
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['node_modules/vite/bin/vite.js', 'build', '--config', CONFIG_FILE],
    {
      cwd: root,
      encoding: 'utf8',
      env: {
        ...process.env,
        NO_COLOR: '1',
        SAGE_PLUGIN: fileURLToPath(import.meta.resolve('unplugin-sage/vite')),
      },
    },
  )
  git(root, 'checkout', '.')
  git(root, 'clean', '-fd')

  const output = stdout + stderr
  const names = Array.from(output.matchAll(/which breaks `(\w+)`/g), ([, name]) => name)
  return { passed: status === 0, output, broken: [...new Set(names)].sort() }
}

/** npm takes the versions from `yarn.lock`. Gives the `node_modules` folder. */
function installDependencies(root) {
  const folder = join(installFolder(), 'bulletproof-react-packages')
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) {
    const read = (file) => readFileSync(join(root, file), 'utf8')
    const { dependencies, devDependencies } = JSON.parse(read('package.json'))
    const tools = Object.entries(devDependencies).filter(([name]) => BUILD_TOOLS.test(name))
    writeFiles(folder, [
      [
        'package.json',
        JSON.stringify({ dependencies, devDependencies: Object.fromEntries(tools) }),
      ],
      // One entry names a mirror. For yarn's own registry, npm uses the one that it is set to.
      [
        'yarn.lock',
        read('yarn.lock').replace(/(?<=resolved "https:\/\/)[^/]+/g, 'registry.yarnpkg.com'),
      ],
    ])
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--legacy-peer-deps']
    execFileSync('npm', ['install', ...flags], { cwd: folder, stdio: 'inherit' })
  }
  return join(folder, 'node_modules')
}
