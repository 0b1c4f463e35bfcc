import {
  errorAt,
  type Fault,
  type Finding,
  type Place,
  type Range,
  type SourceText,
} from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/evidence.ts'
import type { Module } from '../../model/index.ts'
import { isRuleName } from '../names.ts'
import type { Definition, Reference } from '../rules.ts'
import type { Marker } from './inline.ts'
import { type Block, proseOf } from './prose.ts'

/** A Markdown file or a `.sage` file. */
export interface DocumentInput {
  readonly source: SourceText
  /** What its rules' names start with. A file without one may refer to rules, and defines none. */
  readonly prefix?: string
  /** For a `.sage` file. */
  readonly module?: Module
}

export interface Document {
  readonly source: SourceText
  readonly definitions: Definition[]
  readonly references: Reference[]
  readonly findings: Finding[]
}

export function mentionsRules(text: string): boolean {
  return text.includes('{anchor}') || text.includes('{spec}')
}

export async function readDocument({ source, prefix, module }: DocumentInput): Promise<Document> {
  const { readMarkdown } = await import('./markdown.ts')
  const document: Document = { source, definitions: [], references: [], findings: [] }

  for (const block of module ? proseOf(module) : [{ text: source.text, offset: 0 }]) {
    const { markers, faults } = readMarkdown(block.text, { isProse: module !== undefined })
    for (const marker of markers) addMarker(document, marker, block, prefix)
    for (const { fault, ...range } of faults) {
      const diagnostic = errorAt(placeInBlock(source, block, range), fault)
      document.findings.push({ diagnostic, subject: source.file })
    }
  }
  return document
}

function placeInBlock(source: SourceText, { offset }: Block, { start, end }: Range): Place {
  return source.place({ start: offset + start, end: offset + end })
}

function addMarker(document: Document, marker: Marker, block: Block, prefix?: string): void {
  const { source, definitions, references, findings } = document
  const { unit } = block
  const place = placeInBlock(source, block, marker)
  const report = (fault: Fault): void => {
    findings.push({ diagnostic: errorAt(place, fault), subject: source.file, target: marker.name })
  }

  if (marker.role === 'anchor' && prefix === undefined) return
  if (!isRuleName(marker.name)) return report(messages.badName(marker.name))
  if (marker.role === 'spec') return void references.push({ name: marker.name, place })

  const name = `${prefix}${marker.name}`
  if (!isRuleName(name)) return report(messages.badFileName(name))
  if (!marker.opensParagraph) report(messages.misplacedAnchor)
  else if (!marker.hasProse) report(messages.anchorWithoutProse)
  // It is defined even so, or each of its entries would be a second fault.
  definitions.push({ name, text: marker.text, place, ...(unit && { unit }) })
}
