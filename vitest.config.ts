import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{packages/*,playground}/test/**/*.test.ts', 'test/*.test.ts'],
    exclude: ['**/node_modules/**', '**/fixtures/**'],
    globalSetup: 'test/support/global-setup.ts',
    // Tests start real bundlers and browsers. These limits catch a hang; they do not measure speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 45_000 } },
    // The built package runs as users get it, untouched by Vitest's own transforms.
    server: { deps: { external: [/unplugin-sage\/dist\//] } },
  },
})
