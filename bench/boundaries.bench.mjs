// Holds real applications to their teams' rules. `node bench/run.mjs boundaries [part …]` runs only
// the parts named. SAGE_BENCH_CLONES names a folder that has, or gets, a clone of each repository.
import bulletproof from './boundaries/bulletproof.mjs'
import excalidraw from './boundaries/excalidraw.mjs'
import hexagon from './boundaries/hexagon.mjs'
import speed from './boundaries/speed.mjs'

const PARTS = { bulletproof, hexagon, excalidraw, speed }

export default async function (names) {
  if (!names.every((name) => Object.hasOwn(PARTS, name))) {
    throw new Error(`Choose from: ${Object.keys(PARTS).join(', ')}`)
  }
  for (const name of names.length > 0 ? names : Object.keys(PARTS)) await PARTS[name]()
}
