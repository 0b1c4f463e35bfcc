import { readFileSync } from 'node:fs'
import { copyWithoutCaches, installFolder } from '../install.mjs'

/** The real projects that the tools are measured on, each with its questions. */
export const { corpora: PROJECTS } = JSON.parse(
  readFileSync(new URL('questions.json', import.meta.url), 'utf8'),
)

/** Copies a project to `root`, so that no tool's cache is there or stays behind. */
export async function copyProject({ language, name }, root) {
  const packages = PROJECTS.filter((project) => project.language === 'typescript')
  process.env.SAGE_BENCH_PACKAGES = packages.map((project) => project.name).join(' ')

  const { corpora } = await import(`../accuracy/${language}.mjs`)
  const installed = (await corpora(installFolder(), [name])).find((one) => one.name === name)
  copyWithoutCaches(installed.root, root)
}
