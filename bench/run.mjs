// npm run bench [-- SUITE [ARGUMENTS…]]: runs `bench/SUITE.bench.mjs`, the model's by default.
import { readdirSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'

const SUFFIX = '.bench.mjs'
const suites = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
const [suite = 'model', ...args] = process.argv.slice(2)

if (!suites.includes(suite)) {
  console.error(`There is no benchmark "${suite}". Choose from: ${suites.join(', ')}.`)
  process.exit(2)
}
console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`)
const { default: run } = await import(`./${suite}${SUFFIX}`)
await run(args)
if (process.argv.length === 2) {
  console.log(`\nnpm run bench -- SUITE runs one of: ${suites.join(', ')}.`)
}
