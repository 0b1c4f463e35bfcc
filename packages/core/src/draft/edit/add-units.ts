/** Writes the outline's new units into the model. */
import { compareText } from '../../diagnostics/index.ts'
import {
  isClass,
  isModule,
  isOperation,
  MANIFEST_FILE,
  type Model,
  sourceOf,
} from '../../model/index.ts'
import { parentOf } from '../../util/index.ts'
import { freeName } from '../plan/names.ts'
import { type Entry, type Outline, withDescendants } from '../plan/outline.ts'
import { DeclarationWriter } from './declarations.ts'
import { dependsLines, indent, ModelEditor } from './model-editor.ts'
import { proseLines } from './prose.ts'

/** `modelFolder` is root-relative. Returns the text of every file of the model. */
export function addUnits(model: Model, outline: Outline, modelFolder: string): Map<string, string> {
  const editor = new ModelEditor(model)
  const folders = new Set([...model.sources.keys()].map((file) => parentOf(file).toLowerCase()))

  for (const crate of outline.crates.values()) {
    const folder = crate.unit
      ? parentOf(sourceOf(crate.unit).file)
      : freeName([join(modelFolder, crate.name)], (path) => !folders.has(path.toLowerCase()))
    folders.add(folder.toLowerCase())
    addToCrate(editor, crate, folder)
  }
  return editor.texts()
}

function addToCrate(editor: ModelEditor, crate: Entry, folder: string): void {
  const writer = new DeclarationWriter(crate)
  const modules = [...crate.children.values()]
    .filter(({ kind, unit }) => kind === 'module' && !unit)
    .sort((a, b) => compareText(a.name, b.name))

  for (const module of modules) {
    const lines = [`module crate::${module.name};`, ...writer.newChildren(module)]
    editor.create(join(folder, `${module.name}.sage`), lines)
  }
  for (const entry of withDescendants(crate)) extendUnit(editor, writer, entry)

  const names = modules.map(({ name }) => name)
  if (crate.unit && isModule(crate.unit)) {
    const known = crate.unit.crate
    const depends = [...writer.mentioned].filter((name) => !known.dependencies.has(name))
    return editor.addToManifest(known, depends, names)
  }

  const declarations = writer.newChildren(crate)
  const entries = [...dependsLines(writer.mentioned), ...names.map((name) => `module ${name};`)]
  editor.create(join(folder, MANIFEST_FILE), [
    `crate ${crate.name} {`,
    ...indent([...proseLines(crate.prose), ...entries]),
    '}',
    ...declarations,
  ])
}

function extendUnit(editor: ModelEditor, writer: DeclarationWriter, entry: Entry): void {
  const { unit, overrides } = entry
  if (!unit) return
  if (isOperation(unit)) {
    const { module, node } = unit
    if (overrides && !node.override) editor.insert(module.source, node.start, 'override ')
    return
  }

  const lines = writer.newChildren(entry)
  if (lines.length === 0) return
  if (isModule(unit)) editor.append(unit.source, lines.slice(1))
  else if (isClass(unit)) editor.addToBlock(unit.module.source, unit.node, lines)
}

const join = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name)
