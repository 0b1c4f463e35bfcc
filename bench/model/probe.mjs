// One cold measurement, in a process of its own: probe.mjs ROOT parse|check|recheck. Prints JSON.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadProject, parse } from 'unplugin-sage/core'
import { median, repeat, time } from '../measure.mjs'

const [root, mode] = process.argv.slice(2)
const files = readdirSync(root, { recursive: true })
  .filter((file) => file.endsWith('.sage'))
  .map((file) => join(root, file))

async function requirePass(project) {
  const result = await project.check()
  if (!result.passed) throw new Error(result.format())
}

const probes = {
  async parse() {
    const texts = files.map((file) => readFileSync(file, 'utf8'))
    return { ms: await time(() => texts.map((text) => parse(text))) }
  },

  async check() {
    const ms = await time(() => requirePass(loadProject({ root })))
    return { ms, megabytes: process.resourceUsage().maxRSS / 1024 }
  },

  async recheck() {
    const project = loadProject({ root })
    const cold = await time(() => requirePass(project))
    const modules = files.filter((file) => !file.endsWith('crate.sage'))
    const file = modules[modules.length >> 1]
    const original = readFileSync(file, 'utf8')
    const edits = await repeat(7, (round) => {
      const added = `class Added${round} { """New.""" fn run() -> u32 { """New.""" envelope {} } }`
      writeFileSync(file, original + added)
      return time(() => requirePass(project))
    })
    writeFileSync(file, original)
    return { ms: median(edits), cold }
  },
}

console.log(JSON.stringify(await probes[mode]()))
