import { expect, test } from 'vitest'
import { openPage } from '../../../test/support/browser.ts'
import { startDevServer } from '../../../test/support/dev-server.ts'
import { CART, classOf, crateOf, method, SHOP } from '../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../test/support/project.ts'
import { expectText, exportPage, startServe } from './support.ts'

const RUN = 'app::m::Job::run'

/** `name` is that of the project's folder, of the model's and of the source's. */
function projectNamed(name: string) {
  const model = (prose: string) =>
    crateOf('app', { m: classOf('Job', method('run').replace('Does run.', prose)) }, `m ${name}`)
  const file = `src/${name}/job.js`
  const root = createFolder(
    {
      ...model('At first.'),
      'sage.config.json': JSON.stringify({ model: `m ${name}` }),
      [file]: `// @sage marker crate\n// @sage marker crate::m\n// @sage marker crate::m::Job
        /** @sage crate::m::Job::run */\nexport function run() { return 'ran' }\n`,
      'index.html': '<output></output><script type="module" src="./main.js"></script>',
      'main.js': `import { observe } from 'unplugin-sage/runtime'
        import { contracts } from 'virtual:sage'
        import { run } from ${JSON.stringify(`./${file}`)}
        const { result } = await observe({}, run)
        document.querySelector('output').textContent = result + ' ' + contracts['${RUN}'].prose`,
    },
    name,
  )
  return { root, file, edit: () => writeFiles(root, model('Edited.')) }
}

async function expectExplorer(url: string, { file }: { file: string }) {
  const { page, pageErrors } = await openPage(`${url}#/${RUN}`)
  await expectText(page, '.excerpt').toContain(`${file}:5`)
  await expectText(page, '.excerpt').toContain("return 'ran'")

  await page.getByRole('link', { name: 'Source' }).click()
  await expectText(page, '.source-pane [aria-current]').toContain('fn run')
  expect(pageErrors).toEqual([])
  return page
}

test.for([
  [`@my (odd) [shop] {a,b} it's $& ü日本`, '/a b/ü/'],
  ['a+b & c=d; e!', '/deep/er'],
])('the dev server and its explorer work in %j under the base %j', async ([name, base]) => {
  const project = projectNamed(name)
  const { url } = await startDevServer(project.root, { base })
  const folder = url.replace(/\/?$/, '/')
  const { page: app } = await openPage(folder)
  await expectText(app, 'output').toBe('passed At first.')
  const explorer = await expectExplorer(`${folder}__sage/`, project)

  project.edit()
  await expectText(app, 'output').toBe('passed Edited.')
  await expectText(explorer, '.prose p').toBe('Edited.')
})

test.for(['\r\n', '\r'])(
  'the source pane finds its line among lines that end in %j',
  async (end) => {
    const root = createFolder({ ...SHOP, [CART]: SHOP[CART].replaceAll('\n', end) })
    const { page } = await openPage(`${await exportPage(root)}#/?file=${CART}&line=2`)

    await expectText(page, '.source-pane [aria-current]').toBe('class Cart { """A class."""')
  },
)

test('`serve` and `browse` work in a folder whose name Vite cannot serve', async () => {
  const project = projectNamed('a#b?c %41 100% "d" <e> *')
  await expectExplorer(await exportPage(project.root), project)
  const page = await expectExplorer((await startServe(project.root)).url, project)

  await page.locator('.excerpt .place').click()
  await expectText(page, '.source-pane [aria-current]').toContain('export function run')
  project.edit()
  await expectText(page, '.prose p').toBe('Edited.')
})
