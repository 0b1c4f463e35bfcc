import { join } from 'node:path'
import { installFolder, installTools } from '../install.mjs'

/** Without `typescript` beside it, dependency-cruiser passes over TypeScript files. */
const PACKAGES = ['dependency-cruiser@17.4.3', 'fallow@3.3.0', 'typescript@5.9.3']

export const OFFLINE = { DO_NOT_TRACK: '1', FALLOW_TELEMETRY: 'off', FALLOW_UPDATE_CHECK: 'off' }

export function peerBin(name) {
  return installTools(join(installFolder(), 'boundary-peers'), PACKAGES, `.bin/${name}`)
}
