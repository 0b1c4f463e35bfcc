import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SHOP } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { renderDiagnostic } from '../../src/diagnostics/index.ts'
import { Project } from '../../src/project/index.ts'

const { seed, numRuns } = campaign(100)

const WORDS = (
  '@sage |@sage |@sage|marker |test |crate|crate::db::Db|crate::db::Db::load|::|r#|$shop|__proto__|' +
  'constructor|@param {|}|```|{anchor}`a.b`|>>|*|/|#|"|(|)| |\t|\n|\r|\r\n|\u2028|\uFEFF|é|😀'
).split('|')
const MARKUP = (
  '<script setup>|<script lang="ts">|<script module>|<script |</script>|<!--|-->|<template>|' +
  '</template>|<style>|/>|"|\'|>|\n|😀| @sage crate::db::Db::load |load()|' +
  '<script setup>/** @sage crate::db::Db */ class Db {}</script>'
).split('|')

const soup = (words: string[]) =>
  fc.array(fc.constantFrom(...words), { maxLength: 9 }).map((parts) => parts.join(''))

/** Each `%` takes some words. */
const FRAMES = {
  'a.ts': '/** @sage % */ class Db {\n/**%*/ load() { run(/** % */ () => {}) } }\n// %',
  'a.js': '/** @sage % */\n/** % */ function load(a) {}',
  'a.py': '# @sage %\nclass Db:\n    #%\n    def load(self):\n        """%"""',
  'src/lib.rs': '// @sage %\nstruct Db;\nimpl Db {\n#[sage::item(%)]\n/** % */ fn load() {} }',
  'a.vue': '%<!-- @sage crate::db::Db::load -->%<script setup>load()</script>%',
  'a.svelte': '%<script>/** @sage crate::db::Db */ class Db {}</script>%%',
}

test.for(Object.entries(FRAMES))('any comment in %s gives a verdict', async ([file, frame]) => {
  const root = createFolder({ ...SHOP, 'Cargo.toml': '[package]\nname = "shop"' })
  const project = new Project({ cwd: root })
  const fillings = fc.array(soup(/vue|svelte/.test(file) ? MARKUP : WORDS), {
    minLength: 4,
    maxLength: 4,
  })
  const codes = new Set<string>()

  const property = fc.asyncProperty(fillings, async (parts) => {
    const unused = [...parts]
    writeFiles(root, { [file]: frame.replaceAll('%', () => unused.pop()!) })
    const { diagnostics, sourceOf, code } = await project.update()

    const { facts, text } = code!.graph.files.get(file)!
    const lines = text.split(/\r\n?|\n/)
    expect(facts.error?.message ?? '').not.toContain('cannot be indexed')
    for (const { line, column } of facts.annotations) {
      expect(lines[line - 1].slice(column - 1)).toMatch(/^(?:@sage|#\[sage)/)
    }
    for (const diagnostic of diagnostics) {
      expect(renderDiagnostic(diagnostic, { sourceOf })).not.toMatch(/undefined|NaN/)
      codes.add(diagnostic.code)
    }
  })
  await fc.assert(property, { seed, numRuns })
  expect(codes.size).toBeGreaterThan(1)
})
