import { defineConfig } from 'vitest/config'
import { common } from '../../vitest.config.ts'

export default defineConfig({
  test: {
    ...common,
    globalSetup: 'test/support/global-setup.ts',
    include: ['test/book/*.test.ts'],
  },
})
