import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { installFolder, installTools } from '../install.mjs'
import { measureProcess } from './process.mjs'

/** Without `typescript` beside it, dependency-cruiser passes over TypeScript files. */
const PACKAGES = ['@colbymchenry/codegraph@1.6.1', 'dependency-cruiser@17.4.3', 'typescript@5.9']
export const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
}

export function peerBin(name) {
  return installTools(join(installFolder(), 'peers'), PACKAGES, `.bin/${name}`)
}

export function runCodegraph(root) {
  const options = { cwd: root, env: OFFLINE }
  const result = measureProcess(peerBin('codegraph'), ['init', '-y', root], options)
  // This throws if there is no index, so a run that did nothing cannot count.
  rmSync(join(root, '.codegraph/codegraph.db'))
  rmSync(join(root, '.codegraph'), { recursive: true })
  return result
}

export function runDependencyCruiser(root) {
  const args = ['.', '--no-config', '--exclude', 'node_modules', '--output-type', 'json']
  const options = { cwd: root, keepOutput: true }
  const result = measureProcess(peerBin('depcruise'), args, options)
  if (!JSON.parse(result.stdout).modules.some(({ source }) => source.endsWith('.ts'))) {
    throw new Error('dependency-cruiser read no TypeScript file.')
  }
  return result
}
