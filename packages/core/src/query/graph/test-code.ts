/** Conventions tell tests and generated files from the code that people work on. */
import type { IndexedFile } from '../../source/index.ts'
import type { Definition } from './definitions.ts'

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|e2e|fixtures|benches)\//
const TEST_FILE = /[._](?:test|spec)(?:-d)?\.\w+$|(?:^|\/)(?:test_[^/]*|conftest|tests?)\.\w+$/
const GENERATED_PATH =
  /(?:^|\/)(?:dist|vendor|(?:__)?generated(?:__)?)\/|[._](?:gen|generated|min|pb2?)\.\w+$/
const GENERATED_NOTICE = /@generated|do not edit|auto-?generated/i
const NOTICE_WITHIN = 400

export function isTestFile(file: string): boolean {
  return TEST_FOLDER.test(file) || TEST_FILE.test(file)
}

export function isTestCode({ file, symbol }: Definition): boolean {
  return isTestFile(file) || symbol.conditions?.includes('test') === true
}

export function isGenerated({ facts, text }: IndexedFile): boolean {
  return GENERATED_PATH.test(facts.file) || GENERATED_NOTICE.test(text.slice(0, NOTICE_WITHIN))
}
