import { describe, expect, test } from 'vitest'
import { graphOf, listed, openIndex } from '../../../../../test/support/graph-cases.ts'
import { createFolder, type Files, linkPackages } from '../../../../../test/support/project.ts'
import { disk, findParser } from '../../../src/host/index.ts'
import { type CodeGraph, symbolAt } from '../../../src/source/index.ts'

const LIB = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => `export function ${name}() {}`).join('\n')
const IMPORT = "import { a, b, c, d, e, f } from './lib'"

/** Each call of the project's code as `text at its place -> targets`, with `?` and its timing. */
function callsIn(graph: CodeGraph, file: string): string[] {
  const { facts, links, text } = graph.files.get(file)!
  expect(facts.error ?? facts.templateFault).toBeUndefined()

  return facts.calls.flatMap(({ line, column, endColumn, timing }, at) => {
    const link = links.calls[at]
    if (!link?.targets.length) return []
    const written = text.split('\n')[line - 1].slice(column - 1, endColumn - 1)
    const targets = link.targets.map((ref) => {
      const { owner, name } = symbolAt(graph, ref)
      return owner ? `${owner}::${name}` : name
    })
    const guess = link.status === 'ambiguous' ? '?' : ''
    const arrow = written === targets[0] ? '' : ` -> ${targets.join(' ')}`
    return `${written}${arrow}${guess}${timing ? ` ${timing}` : ''}`
  })
}

async function calls(file: string, text: string, others: Files = {}): Promise<string[]> {
  return callsIn(await graphOf({ 'lib.ts': LIB, ...others, [file]: text }), file)
}

describe('Vue', () => {
  const OTHERS = {
    'MyPage.vue': '<script setup></script>',
    'Plain.vue': '<template><p /></template>',
    'repo.ts': 'export class Repo { save() {} }\nexport class Other { save() {} }',
  }
  const vue = (template: string, script = '') =>
    calls(
      'A.vue',
      `<template>é😀\n${template}\n</template>
<script setup lang="ts">
${IMPORT}
import MyPage from './MyPage.vue'
import Plain from './Plain.vue'
import { Repo } from './repo'
${script}
</script>`,
      OTHERS,
    )

  test.for<[string, string[], string?]>([
    ['<MyPage /><my-page></my-page>', ['MyPage -> MyPage::setup', 'my-page -> MyPage::setup']],
    [
      '<component :is="Plain" /><div is="vue:plain" />',
      ['Plain -> Plain::render', 'vue:plain -> Plain::render'],
    ],
    [
      '<component :is="x ? Plain : MyPage" />',
      ['Plain -> Plain::render', 'MyPage -> MyPage::setup'],
    ],
    ['{{ a() }}<p :title="b(c())" v-show="x &amp;&amp; y" v-html="d()" />', ['a', 'b', 'c', 'd']],
    [
      '<p @click="a" @keyup="b(); c($event)" @blur="() => d()" v-on="{ x: e }" :ref="f" />',
      ['a later', 'b later', 'c later', 'd later', 'e later', 'f later'],
    ],
    [
      '<Plain :load="a" :onDone="b" @save="c" :[d()]="1" :e />',
      ['Plain -> Plain::render', 'a unknown', 'b later', 'c later', 'd', 'e unknown'],
    ],
    [
      '<p v-if="a()" v-for="(a, b) in c()" :key="a() + b()">{{ d() }}</p>{{ a() }}',
      ['a', 'c', 'd', 'a'],
    ],
    [
      '<Plain v-slot="{ a, z = b() }">{{ a() }}{{ c() }}</Plain>',
      ['Plain -> Plain::render', 'b', 'c'],
    ],
    ['<p v-pre>{{ a() }}</p><!-- {{ b() }} --><p title="c()">d()</p>', []],
    [
      '<p v-focus="a()" />',
      ['v-focus -> vFocus::mounted later', 'a'],
      'const vFocus = { mounted() {} }',
    ],
    [
      '<p v-for="one in all" @click="one.save()" />',
      ['save -> Repo::save later'],
      'const all: Repo[] = []',
    ],
    [
      '{{ held.save() }}',
      ['save -> Repo::save'],
      "import { ref } from 'vue'\nconst held = ref<Repo>()",
    ],
    ['{{ repo.save() }}', ['save -> Repo::save'], 'defineProps<{ repo: Repo }>()'],
    ['{{ $plugin.save() }}', ['save -> Repo::save Other::save?']],
  ])('%s', async ([template, expected, script]) => {
    expect(await vue(template, script)).toEqual(expected)
  })

  test('a style may call too', async () => {
    const text = `<script setup>${IMPORT}</script><style>p { color: v-bind('a()') /* v-bind(b()) */ }</style>`
    expect(await calls('A.vue', text)).toEqual(['a'])
  })

  test('a component that is registered elsewhere is a candidate by its name', async () => {
    expect(await calls('A.vue', '<template><my-page /></template>', OTHERS)).toEqual([
      'my-page -> MyPage::setup?',
    ])
  })

  test('a prop is not the global of its name', async () => {
    const graph = await graphOf({
      'A.vue': '<template>{{ location.href }}{{ Math.PI }}</template>',
    })
    expect(graph.files.get('A.vue')!.facts.reads).toMatchObject([{ name: 'PI' }])
  })

  test.for(['OPTIONS', 'defineComponent(OPTIONS)'])('the options in %s', async (form) => {
    const options = `{
  components: { Card: Plain },
  mixins: [shared],
  setup() { return { go: b } },
  created() { this.unused() },
  mounted() {},
  computed: { total() {} },
  watch: { x() {} },
  methods: { save() {}, unused() {} },
}`
    const text = `<template><card @x="save" />{{ go() }}{{ a() }}</template>
<script>
${IMPORT}
import { defineComponent } from 'vue'
import Plain from './Plain.vue'
const shared = { created() {} }
export default ${form.replace('OPTIONS', options)}
</script>`
    const graph = await graphOf({ ...OTHERS, 'lib.ts': LIB, 'A.vue': text })
    const found = callsIn(graph, 'A.vue').map((call) => call.replace(/\w+::/g, ''))

    expect(found.filter((call) => !call.startsWith('Plain'))).toEqual([
      'card -> render',
      'save -> save later',
      'go -> b',
      'shared -> created',
      'setup -> setup',
      'created -> created',
      'unused -> unused',
      'mounted -> mounted later',
      'total -> total',
      'x -> x later',
    ])
  })

  test.for(['{ created() {} }', 'defineComponent({ created() {} })'])(
    'a script in another file that exports %s',
    async (options) => {
      const script = `import { defineComponent } from 'vue'\nexport default ${options}`
      expect(await calls('A.vue', '<script src="./a.ts" />', { 'a.ts': script })).toContain(
        './a.ts -> default::created',
      )
    },
  )

  test('the other exports of that script are those of the component', async () => {
    const others = { 'A.vue': '<script src="./lib.ts" />' }
    expect(await calls('x.ts', "import { a } from './A.vue'\na()", others)).toEqual(['a'])
  })

  test('a script renders a component by handing it on', async () => {
    const text = `import { createApp, defineComponent, h } from 'vue'
import MyPage from './MyPage.vue'
const Inline = defineComponent({ setup() {}, mounted() {} })
export const show = () => [h(MyPage), createApp(MyPage), new MyPage(), <MyPage />, h(Inline)]`
    expect(await calls('a.tsx', text, OTHERS)).toEqual([
      'setup -> Inline::setup',
      'mounted -> Inline::mounted later',
      ...Array(4).fill('MyPage -> MyPage::setup'),
      'Inline',
    ])
  })
})

describe('Svelte', () => {
  const svelte = (markup: string) =>
    calls(
      'A.svelte',
      `<script lang="ts">\n${IMPORT}\nimport Tile from './Tile.svelte'\nimport { cart } from './cart'\n</script>é😀
${markup}
<style lang="scss">$x: 1; p { &-a { b: $x } }</style>`,
      { 'Tile.svelte': '<p />', 'cart.ts': 'export const cart = make()\nclass Cart { add() {} }' },
    )

  test.for<[string, string[]]>([
    [
      '<Tile load={a} onsave={b} on:x={c} {d} title="x {e()}" {...f()} />',
      ['Tile -> Tile::render', 'a unknown', 'b later', 'c later', 'd unknown', 'e', 'f'],
    ],
    [
      '<svelte:component this={Tile} /><svelte:element this={a()} /><svelte:element this="p" />',
      ['Tile -> Tile::render', 'a'],
    ],
    [
      '<p onclick={a} on:blur={() => b()} onkeyup={c(d)} class:x={e()} style:y={f()}></p>',
      ['a later', 'b later', 'c', 'd unknown', 'e', 'f'],
    ],
    [
      '<p use:a in:b={c()} {@attach d} bind:value={e, f}></p>',
      ['a later', 'b later', 'c later', 'd later', 'e', 'f later'],
    ],
    [
      '{#each a() as { b }, c (d())}{@const e = f()}{b()}{c()}{e()}{:else}{b()}{/each}',
      ['a', 'd', 'f', 'b'],
    ],
    ['{#if a()}{@html b()}{:else if c()}{#key d() as string}x{/key}{/if}', ['a', 'b', 'c', 'd']],
    [
      "{#await import('./Tile.svelte') then { default: Late }}<Late />{:catch a}{a()}{/await}",
      ['Late -> Tile::render'],
    ],
    ['{#snippet row(a: number)}{a()}{b()}{/snippet}{@render row(c())}', ['b', 'row', 'c']],
    [
      '<Tile let:a>{#snippet head()}{b()}{/snippet}{a()}</Tile>',
      ['Tile -> Tile::render', 'head', 'b'],
    ],
    ['{$cart.add()}', ['add -> Cart::add?']],
    ['{@html `<style>${a()}</style>`}', ['a']],
  ])('%s', async ([markup, expected]) => {
    expect(await svelte(markup)).toEqual(expected)
  })
})

test("what a Svelte instance exports is a candidate for its parent's calls", async () => {
  const others = { 'B.svelte': '<script>export function open() {}</script>' }
  const text = '<script>let child</script><p onclick={() => child.open()}></p>'
  expect(await calls('A.svelte', text, others)).toEqual(['open? later'])
})

describe.for(['@astrojs/compiler', '@astrojs/compiler-rs', 'no compiler'])(
  'Astro with %s',
  (name) => {
    function graphWith(markup: string): Promise<CodeGraph> {
      const root = createFolder({
        'lib.ts': LIB,
        'other.ts': 'export function other() {}',
        'Card.astro': '<p />',
        'A.astro': `---\n${IMPORT}\nimport Card from './Card.astro' // é😀\nif (!Card) return\n---\né😀\n${markup}`,
      })
      if (name.startsWith('@')) linkPackages(root, name)
      return openIndex(root, { cache: false }).refresh()
    }

    test.for<[string, string[]]>([
      [
        '<!doctype html><Card x={a()} {b} {...c()} y={<Card />} client:load /><br>',
        ['Card -> Card::render', 'a', 'b unknown', 'c', 'Card -> Card::render'],
      ],
      [
        '<ul>{a().map((b) => <li id={b()}>{c() && <Card />}</li>)}</ul>{/* d() */}',
        ['a', 'c', 'Card -> Card::render'],
      ],
      ['<!-- {a()} --><style>p { b: c() }</style><p is:raw>{d()}</p><>{e()}</>', ['e']],
      [
        "<script>\nimport { other as a } from './other'\nimport { b } from './lib'\nexport const x = a(b())\n</script>{a()}",
        ['a -> other later', 'b later', 'a'],
      ],
      ['<script type="application/json">a()</script>', []],
    ])('%s', async ([markup, expected]) => {
      expect(callsIn(await graphWith(markup), 'A.astro')).toEqual(expected)
    })

    test('lines may end in CRLF', async () => {
      const graph = await graphWith('{[\r\n1,\r\n2].map(() =>\r\n<p id={\r\na()}>{\r\nb()}</p>)}')
      expect(callsIn(graph, 'A.astro')).toEqual(['a', 'b'])
    })

    test('`Astro.glob` imports what it matches', async () => {
      const graph = await graphWith("{Astro.glob('./o*.ts')}")
      expect(graph.files.get('A.astro')!.links.imports[2].targets).toEqual(['other.ts'])
    })

    test('a script tag imports its source', async () => {
      const graph = await graphWith(
        '<script src="./other.ts"></script><script is:inline src="/x.js"></script>',
      )
      expect(graph.files.get('A.astro')!.facts.imports.slice(2)).toMatchObject([
        { name: './other.ts', line: 7, column: 14, endColumn: 24 },
      ])
    })

    test('markup that is no JSX needs a compiler', async () => {
      const graph = await graphWith('<p title=`x${a()}`>b > c</p>{d() && <i /><b />}')
      const found = listed(graph)
      const outcome = [
        ...found.unparsed.map(({ message }) => message),
        ...found.calls.map((call) => call.name),
      ]
      const gap = 'Astro is not installed, and only its compiler can read this'
      expect(outcome).toEqual(name.startsWith('@') ? ['a', 'd'] : [gap])
    })
  },
)

test('MDX', async () => {
  const text = `---
title: "{f()}"
layout: ./Card.astro
---
${IMPORT}
import Card from './Card.astro'

export const total = a()

# Notes {b()} {#notes}

> <Card x={c()} {...d()}>
>   {[1].map(() =>
>     <Card />)}
> </Card>

\`{e()}\` and $x^{2 y}$

\`\`\`js
import g from './gone'
\`\`\``
  const found = await calls('a.mdx', text, { 'Card.astro': '<p />' })
  expect(found.slice(0, 6)).toEqual([
    './Card.astro -> Card::render',
    'a',
    'b',
    'Card -> Card::render',
    'c',
    'd',
  ])
  expect(found.slice(6)).toEqual([expect.stringMatching(/ -> Card::render$/)])
})

test('MDX that does not parse is unparsed, with imports or without', async () => {
  const prose = 'A Map<string, number>\n\n```js\nimport a from "a"\n```'
  const graph = await graphOf({ 'a.mdx': prose, 'b.mdx': `import b from 'b'\n\n${prose}` })
  expect(listed(graph).unparsed).toMatchObject([
    { file: 'a.mdx', line: 1 },
    { file: 'b.mdx', line: 3 },
  ])
})

test.for([
  ['A.vue', '<template lang="pug">\np {{ b() }}</template>', 2, 'written in pug'],
  ['A.vue', '<template src="./a.html" />', 2, 'another file'],
  ['A.vue', '<template>\n<p></template>', 3, 'missing end tag'],
  ['A.vue', '<template>\n\n{{ b( }}</template>', 4, 'does not parse'],
  ['A.vue', `<template>${'<p>'.repeat(400)}${'</p>'.repeat(400)}</template>`, 2, 'too deeply'],
  ['A.vue', `<template>{{ ${'('.repeat(50_000)} }}</template>`, 1, 'too deeply'],
  ['A.svelte', '\n{#if b}', 3, 'left open'],
  ['A.svelte', `${'<b>'.repeat(400)}${'</b>'.repeat(400)}`, 2, 'too deeply'],
] as const)(
  'a template that cannot be read leaves the script: %s %#',
  async ([file, markup, line, words]) => {
    const graph = await graphOf({
      'lib.ts': LIB,
      [file]: `<script>${IMPORT}; a()</script>\n${markup}`,
    })
    const message = expect.stringContaining(words)

    expect(listed(graph).unparsed).toMatchObject([{ file, line, message }])
    expect(listed(graph).calls).toMatchObject([{ name: 'a', status: 'resolved' }])
  },
)

describe("the project's own parser", () => {
  const FILES = { 'A.svelte': '<p>{a()}</p>' }
  const installed = (version: string, code: string): Files => ({
    ...FILES,
    'node_modules/svelte/package.json': JSON.stringify({ name: 'svelte', version }),
    'node_modules/svelte/compiler.js': code,
  })
  const NEWER = "exports.parse = () => ({ fragment: { nodes: [{ type: 'NewBlock', start: 3 }] } })"

  test('is preferred, and syntax that only it knows is not passed over', async () => {
    expect(listed(await graphOf(installed('5.999.0', NEWER))).unparsed).toMatchObject([
      { column: 4, message: "Svelte's `NewBlock` is not known here" },
    ])
  })

  test.for([
    ['is too old', installed('4.2.0', NEWER)],
    ['does not load', installed('5.0.0', 'throw new Error()')],
  ] as const)('is replaced if it %s', async ([, files]) => {
    expect(listed(await graphOf(files)).calls).toMatchObject([{ name: 'a' }])
  })

  test.for([
    ['A.svelte', 'svelte', '<p>{a()}</p>'],
    ['A.vue', 'vue', '<template>{{ a() }}</template>'],
    ['A.mdx', '@mdx-js/mdx', '{a()}'],
  ])('reads %s', async ([file, name, text]) => {
    const root = createFolder({ [file]: text })
    linkPackages(root, name)

    expect(findParser(disk, root, file.slice(2))?.kind).toBe(file.slice(2))
    expect(listed(await openIndex(root).refresh()).calls).toMatchObject([{ name: 'a' }])
  })
})
