import { availableParallelism } from 'node:os'
import { defineConfig, type TestUserConfig } from 'vitest/config'

const ALL = ['{packages/*,playground}/test/**/*.test.ts', 'test/*.test.ts']
/** Installs, limits and bursts. */
const SLOW = ['{packages/*/,playground/,}test/**/*.slow.test.ts']
/** These mock or reload modules, so they cannot share them with other files. */
const MOCKING = ['packages/core/test/**/*-cache.test.ts']
/** Loading extra certificates slows the start of each Node process, and only installs need them. */
const OFFLINE = { NODE_EXTRA_CA_CERTS: '' }

export const common: TestUserConfig = {
  setupFiles: 'test/support/setup.ts',
  // Tests start real bundlers and browsers. These limits catch a hang; they do not measure speed.
  testTimeout: 180_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 45_000 } },
  // The built package runs as users get it, untouched by Vitest's own transforms.
  server: { deps: { external: [/unplugin-sage\/dist\//] } },
}

function project(name: string, include: string[], exclude: string[], options: TestUserConfig) {
  const ignored = ['**/node_modules/**', '**/fixtures/**']
  return { test: { ...common, name, include, exclude: [...ignored, ...exclude], ...options } }
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    // Tests often wait for a watcher or a page, and one worker more fills those gaps.
    maxWorkers: availableParallelism() + 1,
    projects: [
      // Importing the source and the bundlers anew for each file would cost more than most files do.
      project('quick', ALL, [...SLOW, ...MOCKING], { isolate: false, env: OFFLINE }),
      project('quick-isolated', MOCKING, SLOW, { env: OFFLINE }),
      project('slow', SLOW, [], {}),
    ],
  },
})
