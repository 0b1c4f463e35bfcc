import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { repository } from './support/project.ts'

const manual = readdirSync(join(repository, 'docs'), { recursive: true, encoding: 'utf8' })
const pages = [
  'README.md',
  ...manual.filter((file) => file.endsWith('.md')).map((file) => `docs/${file}`),
]

const withoutCode = (text: string) => text.replace(/^```.*?^```/gms, '')
const slugOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-')

function leadsSomewhere(page: string, link: string) {
  const [file, anchor] = link.split('#')
  const target = file ? join(repository, dirname(page), file) : join(repository, page)
  if (!anchor || !existsSync(target)) return existsSync(target)
  const headings = withoutCode(readFileSync(target, 'utf8')).match(/(?<=^#+ ).*/gm) ?? []
  return headings.map(slugOf).includes(anchor)
}

test.for(pages)('every link of %s leads somewhere', (page) => {
  const text = withoutCode(readFileSync(join(repository, page), 'utf8'))
  const links = text.match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []

  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([])
})
