import { afterAll } from 'vitest'
import { closeBrowser } from './browser.ts'

// A worker evaluates this file for each test file, but any other module only once.
afterAll(closeBrowser)
