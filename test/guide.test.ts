import { expect, test } from 'vitest'
import { sageHere } from './support/manual/commands.ts'
import { startProject } from './support/manual/examples.ts'
import { filesOf, readPage } from './support/manual/pages.ts'
import { writeFiles } from './support/project.ts'

const migrating = readPage('docs/guide/migrating.md')
const tables = migrating + readPage('docs/guide/recipes.md')
const clauses = new Set(tables.match(/(?<=\| `)[^`]+;(?=` +\|)/g))

const APP = 'src/app/new.ts'
const CART = 'src/features/cart/new.ts'
const COMPONENT = 'src/components/new.ts'

/** What the clauses speak of, beside the fixture. It keeps them all. */
const KEPT = {
  'src/lib/config.ts': 'export const url = process.env.URL',
  'scripts/build.ts': "import 'vite'",
  'src/lib/sum.test.ts': "import 'vite'\nimport 'node:test'",
  'src/lib/repo.ts': 'export class Repo { find() {} insert() {} delete() {} }',
  'src/features/user/query.ts': `import { Repo } from '../../lib/repo'
    @QueryHandler() export class Find { run(repo: Repo) { repo.find() } }`,
}

/** For each clause in a table of the guide, a file that breaks it. */
const BREACHES: Record<string, [file: string, text: string]> = {
  'shared never imports feature;': [COMPONENT, "import '../features/cart'"],
  'shared never loads feature;': [COMPONENT, "import '../app/main'"],
  'app never imports "src/lib" except "src/lib/sum.ts";': [APP, "import '../lib/api'"],
  'only "src/lib/api.ts" imports package "axios";': [CART, "require('axios')"],
  'feature imports only shared, packages;': [CART, "import '../../app/main'"],
  'app imports only feature, shared, packages;': [APP, "import '../../scripts/build'"],
  'independent feature;': [CART, "import('../user')"],
  '"src/components" never loads package "axios";': [COMPONENT, "import '../lib/api'"],
  'acyclic "src";': ['src/lib/api.ts', "import '../features/user'"],
  'acyclic each "src/*";': ['src/lib/new.ts', "import '../features/user'"],
  '"src" never imports unlisted_packages;': [APP, "import 'left-pad'"],
  '"src" never imports dev_packages ignoring types;': [APP, "import 'vite'"],
  '"src" never imports tests;': [APP, "import '../lib/sum.test'"],
  '"src" never imports tests, dev_packages ignoring types;': [APP, "import 'vite'"],
  '"src" never imports standard;': [APP, "import 'fs'"],
  '"src" never imports package "punycode", package "domain";': [APP, "import 'node:domain'"],
  'all never imports package "moment";': [APP, "import 'moment/locale/de'"],
  'all never imports package "@aws-sdk/*";': [APP, "import '@aws-sdk/client-s3'"],
  'all never imports package "lodash" except package "lodash/*";': [
    APP,
    "import { map } from 'lodash'",
  ],
  'feature never imports package "axios" ignoring types;': [CART, "import 'axios'"],
  'all never calls fn "cloneDeep" in package "lodash";': [
    APP,
    "import { cloneDeep as copy } from 'lodash'\ncopy({})",
  ],
  'feature never calls global "localStorage";': [CART, 'window.localStorage.clear()'],
  'feature never calls global "Date.now";': [CART, 'const { now } = Date\nnow()'],
  'layers app > feature > shared;': [CART, "import '../../app/main'"],
  'feature exposes "index.ts";': [APP, "import '../features/cart/total'"],
  '"src" belongs to app, feature, shared;': ['src/utils/new.ts', 'export {}'],
  'shared in "src/components" never imports packages;': [COMPONENT, "import 'axios'"],
  'shared never imports packages except package "axios";': [COMPONENT, "import 'vite'"],
  '"src" reaches effect network only through "src/lib/api.ts";': [CART, "fetch('/cart')"],
  'only "src/lib/config.ts" calls effect environment;': [
    CART,
    'export const key = import.meta.env.KEY',
  ],
  'decorated "QueryHandler" never reaches fn "Repo::{insert,delete}";': [
    'src/lib/repo.ts',
    'export class Repo { find() { this.delete() } insert() {} delete() {} }',
  ],
  '"src" never calls global "console.log";': [CART, "console.log('here')"],
}

test.for([...clauses])('the guide’s `%s` passes, and fails on a breach', async (clause) => {
  const root = startProject('features')
  const [parts] = filesOf(migrating)['architecture/boundaries.sage'].split('boundary')
  const model = `${parts}boundary rule { """Why.""" ${clause} }`
  writeFiles(root, { ...KEPT, 'architecture/boundaries.sage': model })
  expect((await sageHere(root, 'check')).output).toMatch(/^Passed\.$/m)

  const [file, text] = BREACHES[clause]
  writeFiles(root, { [file]: text })
  expect((await sageHere(root, 'check')).output).toContain('error[boundaries.broken]')
})
