// Holds the check to what programs really do. docs/benchmarks.md describes the parts and options.
import { parseArgs } from 'node:util'
import { jelly } from './soundness/jelly.mjs'
import { pycg } from './soundness/pycg.mjs'
import { routes } from './soundness/routes.mjs'
import { runs } from './soundness/runs.mjs'

const PARTS = { routes, jelly, pycg, runs }
const options = {
  list: { type: 'boolean' },
  project: { type: 'string' },
  recording: { type: 'string' },
  sample: { type: 'string', default: '0' },
}

export default async function soundness(args) {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const parsed = parseArgs({ args: args.slice(0, end), options, allowPositionals: true })
  const { values, positionals: names } = parsed
  if (!names.every((name) => Object.hasOwn(PARTS, name))) {
    throw new Error(`Choose from: ${Object.keys(PARTS).join(', ')}`)
  }

  const given = {
    ...values,
    sample: Number(values.sample),
    command: args.slice(end + 1),
  }
  // `runs` needs a project, so it runs only when named.
  const usual = Object.keys(PARTS).filter((name) => name !== 'runs')
  for (const name of names.length > 0 ? names : usual) await PARTS[name](given)
}
