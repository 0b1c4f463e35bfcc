/** Real React and Vue: an app that keeps its model has no finding, and a stray call has one. */
import type { Plugin } from 'vite'
import { describe, expect, test } from 'vitest'
import { compileScript, parse } from 'vue/compiler-sfc'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { classOf, method } from '../../../../test/support/models.ts'
import { createFolder, type Files, linkPackages } from '../../../../test/support/project.ts'
import type { Report } from '../../src/runtime.ts'
import { stacksIn } from './program.ts'
import { modelOf } from './support.ts'

/** One class, `A`, from each operation's name to those that it invokes, or with `!` forbids. */
function modelWith(operations: Record<string, string>) {
  const clauseOf = (word: string) =>
    word.startsWith('!')
      ? `forbid transitive crate::m::A::${word.slice(1)}`
      : `invokes crate::m::A::${word}()`
  const methods = Object.entries(operations).map(([name, words]) =>
    method(name, ...words.split(' ').filter(Boolean).map(clauseOf)),
  )
  return modelOf(classOf('A', ...methods))
}

/** `op(name)` stands for an annotation. */
function projectWith(model: Files, sources: Record<string, string>) {
  const annotated = Object.entries(sources).map(([file, text]) => [
    file,
    text.replace(/\bop\((\w+)\)/g, '/** @sage crate::m::A::$1 */'),
  ])
  const markers = ['crate', 'crate::m', 'crate::m::A'].map((path) => `// @sage marker ${path}\n`)
  const root = createFolder({
    ...model,
    ...Object.fromEntries(annotated),
    'src/markers.js': markers.join(''),
  })
  linkPackages(root, 'react', 'react-dom', 'zustand', 'vue', 'pinia')
  return root
}

function summaryOf({ violations, gaps, trace }: Pick<Report, 'violations' | 'gaps' | 'trace'>) {
  const short = (text: string) => text.replaceAll('app::m::A::', '')
  return {
    findings: [...violations, ...gaps].map(({ code, path }) =>
      short(`${code} ${path.join(' > ')}`),
    ),
    stacks: stacksIn(trace as never).map(short),
  }
}

describe('React', () => {
  const MODEL = modelWith({
    App: 'List Footer useLoad list',
    List: 'Item add clear',
    Item: '',
    Footer: 'count format !post',
    useLoad: '',
    add: 'post !format',
    clear: '',
    count: '',
    format: '',
    list: '',
    post: '',
  })
  const SOURCES = {
    'index.html': '<main></main><script type="module" src="/src/main.jsx"></script>',
    'src/store.js': `import { create } from 'zustand'
      op(post) export const post = async (item) => item
      op(list) export const list = async () => []
      op(format) export const format = (count) => count + ' items'
      op(count) export const count = (state) => state.items.length
      export const useStore = create((set, get) => ({
        items: [],
        op(add) async add() { set({ items: [...get().items, await post(1)] }) },
        op(clear) clear() { set({ items: [] }) },
      }))`,
    'src/app.jsx': `/** @jsxRuntime automatic */
      import { memo, useEffect } from 'react'
      import { count, format, list, post, useStore } from './store.js'
      op(useLoad) function useLoad(load) { useEffect(() => void load(), []) }
      op(Item) const Item = memo(({ onAdd }) => <button id="add" onClick={() => onAdd()} />)
      op(List) function List() {
        const { add, clear } = useStore()
        return <><Item onAdd={add} /><button id="clear" onClick={clear} /></>
      }
      op(Footer) function Footer() {
        const stray = () => ({ post })[['po', 'st'].join('')]()
        return <p title={useStore(count)} onClick={stray}>{useStore((state) => format(state.items.length))}</p>
      }
      op(App) export function App() { useLoad(() => list()); return <><List /><Footer /></> }`,
    'src/main.jsx': `/** @jsxRuntime automatic */
      import { createRoot } from 'react-dom/client'
      import { observe } from 'unplugin-sage/runtime'
      import { App } from './app.jsx'
      async function until(text) {
        while (document.querySelector('p')?.textContent !== text) await new Promise((done) => setTimeout(done))
      }
      const click = (selector) => document.querySelector(selector).click()
      const { violations, gaps, trace } = await observe({ roots: [] }, async () => {
        createRoot(document.querySelector('main')).render(<App />)
        await until('0 items')
        click('#add')
        await until('1 items')
        click('#clear')
        await until('0 items')
        click('p')
        await until('0 items')
      })
      window.report = { violations, gaps, trace }`,
  }

  test('renders, props, selectors and effects are charged to who wrote them', async () => {
    const include = [
      'react',
      'react/jsx-runtime',
      'react/jsx-dev-runtime',
      'react-dom/client',
      'zustand',
    ]
    const { url } = await startDevServer(projectWith(MODEL, SOURCES), { optimizeDeps: { include } })
    const { page, pageErrors } = await openPage(url)
    const report = await (await page.waitForFunction('window.report')).jsonValue()

    const { findings, stacks } = summaryOf(report as Report)
    expect(findings).toEqual(['calls.declared Footer > post', 'calls.forbidden Footer > post'])
    expect(stacks).toEqual(
      expect.arrayContaining([
        'App (again) > list',
        'Item (again) > add (again) > post',
        'List (again) > clear',
        'Footer (again) > count',
        'Footer (again) > format',
      ]),
    )
    expect(pageErrors).toEqual([])
  })
})

describe('Vue', () => {
  const MODEL = modelWith({
    Page: 'useCart add label !post',
    Broken: '',
    useCart: 'sum',
    add: '!format !Page',
    label: '',
    sum: '',
    format: '',
    post: '',
  })
  const SOURCES = {
    'src/cart.js': `import { defineStore } from 'pinia'
      import { computed, ref } from 'vue'
      op(post) export const post = () => {}
      op(sum) const sum = (prices) => prices.length
      op(format) export const format = (total) => total + ' items'
      op(useCart) export const useCart = defineStore('cart', () => {
        const prices = ref([])
        const total = computed(() => sum(prices.value))
        op(add) async function add() { await 0; prices.value.push(1); return total.value }
        return { total, add }
      })`,
    'src/Page.vue': `<!-- @sage crate::m::A::Page -->
      <script setup>
      import { computed } from 'vue'
      import { format, post, useCart } from './cart.js'
      const cart = useCart()
      op(label) const label = computed(() => 'Total ' + cart.total)
      const add = () => cart.add()
      function stray() { ({ post })[['po', 'st'].join('')]() }
      defineExpose({ add, stray })
      </script>
      <template>{{ label }}: {{ format(cart.total) }}</template>`,
    'src/Broken.vue': `<!-- @sage crate::m::A::Broken -->
      <script setup>throw new Error('no setup')</script><template>text</template>`,
    'src/main.js': `import { createPinia } from 'pinia'
      import { createRenderer, nextTick } from 'vue'
      import { observe } from 'unplugin-sage/runtime'
      import Broken from './Broken.vue'
      import Page from './Page.vue'
      const nothing = () => ({})
      const { createApp } = createRenderer(new Proxy({}, { get: () => nothing }))
      export const run = () => observe({ roots: [] }, async () => {
        const broken = createApp(Broken)
        broken.config.errorHandler = broken.config.warnHandler = nothing
        broken.mount({})
        await nextTick()
        const page = createApp(Page).use(createPinia()).mount({})
        await page.add()
        await nextTick()
        page.stray()
      })`,
    'index.html': `<script type="module">
      import { run } from '/src/main.js'
      window.report = JSON.parse(JSON.stringify(await run()))</script>`,
  }

  const vuePlugin: Plugin = {
    name: 'vue',
    transform: (code, id) =>
      id.endsWith('.vue')
        ? compileScript(parse(code).descriptor, { id, inlineTemplate: true }).content
        : undefined,
  }

  const PLATFORMS = {
    async Node(root: string) {
      const { server } = await startDevServer(root, { plugins: [vuePlugin] })
      return (await server.ssrLoadModule('/src/main.js')).run()
    },
    async Chromium(root: string) {
      const optimizeDeps = { include: ['vue', 'pinia'] }
      const { url } = await startDevServer(root, { plugins: [vuePlugin], optimizeDeps })
      const { page } = await openPage(url)
      return (await page.waitForFunction('window.report')).jsonValue()
    },
  }

  test.for(Object.entries(PLATFORMS))(
    'in %s, a script is an operation, and no action is charged with a render or a computed',
    async ([, run]) => {
      const { findings, stacks } = summaryOf(await run(projectWith(MODEL, SOURCES)))

      expect(findings).toEqual(['calls.declared Page > post', 'calls.forbidden Page > post'])
      expect(stacks).toEqual(
        expect.arrayContaining([
          'Broken (again)',
          'Page (again) > useCart > sum',
          'Page (again) > add',
          'label (again)',
          'format (again)',
        ]),
      )
    },
  )
})
