import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { installTools } from '../install.mjs'

/** The few fields of the SCIP format that the judges need. */
const SCHEMA = `
  syntax = "proto3";
  message Index { repeated Document documents = 2; }
  message Document {
    string relative_path = 1;
    repeated Occurrence occurrences = 2;
    int32 position_encoding = 6;
  }
  message Occurrence { repeated int32 range = 1; string symbol = 2; int32 symbol_roles = 3; }
`
const DEFINITION_ROLE = 1
const UTF8_POSITIONS = 1

/**
 * Reads the SCIP index of the code under `root`. Lines and columns count from 1, columns in UTF-16
 * units. Each occurrence is `{ file, line, column, endColumn, symbol, isDefinition }`.
 */
export function readScip(indexFile, { root, scratch }) {
  const { documents } = indexType(scratch).decode(readFileSync(indexFile))
  const occurrences = documents.flatMap((document) => occurrencesOf(document, root))
  if (occurrences.length === 0) throw new Error(`The index ${indexFile} is empty.`)

  const byPlace = groupBy(occurrences, placeKey)
  const definitions = groupBy(
    occurrences.filter((occurrence) => occurrence.isDefinition),
    symbolKey,
  )

  return {
    occurrences,
    /** The occurrences that start at `{ file, line, column }`. */
    at: (place) => byPlace.get(placeKey(place)) ?? [],
    /** The definitions of an occurrence's symbol: none if it is defined outside the index. */
    definitionsOf: (occurrence) => definitions.get(symbolKey(occurrence)) ?? [],
  }
}

function indexType(scratch) {
  const installed = installTools(join(scratch, 'scip-reader'), ['protobufjs@7'], 'protobufjs')
  const protobuf = createRequire(import.meta.url)(installed)
  return protobuf.parse(SCHEMA).root.lookupType('Index')
}

function occurrencesOf({ relativePath: file, occurrences, positionEncoding }, root) {
  const toUtf16 =
    positionEncoding === UTF8_POSITIONS ? byteColumns(join(root, file)) : (_row, column) => column

  return occurrences.map(({ range, symbol, symbolRoles }) => {
    const [row, start] = range
    const endRow = range.length === 4 ? range[2] : row
    return {
      file,
      line: row + 1,
      column: toUtf16(row, start) + 1,
      endColumn: toUtf16(endRow, range.at(-1)) + 1,
      symbol,
      isDefinition: (symbolRoles & DEFINITION_ROLE) !== 0,
    }
  })
}

function byteColumns(path) {
  const lines = readFileSync(path, 'utf8').split('\n')
  return (row, bytes) => Buffer.from(lines[row] ?? '').toString('utf8', 0, bytes).length
}

const placeKey = ({ file, line, column }) => `${file}:${line}:${column}`

/** Local symbols are numbered afresh in each file. */
const symbolKey = ({ file, symbol }) => (symbol.startsWith('local ') ? `${file} ${symbol}` : symbol)

function groupBy(items, keyOf) {
  const groups = new Map()
  for (const item of items) {
    const key = keyOf(item)
    if (groups.has(key)) groups.get(key).push(item)
    else groups.set(key, [item])
  }
  return groups
}
