import { batch, computed, signal } from '@preact/signals'
import { type Model, resolveModel } from '@unplugin-sage/core/model'
import { type ParsedFile, parseFile } from '@unplugin-sage/core/syntax'
import type { ModelUpdate, ProjectMessage } from '../../shared/protocol.ts'
import { listen } from './connection.ts'

/** `undefined` until the first message. */
export const project = signal<ProjectMessage>()
export const model = signal<Model>(resolveModel([]).model)
export const modelState = signal<ModelUpdate['state']>('current')

/** The project has not begun one. The map needs none. */
export const hasNoModel = computed(
  () => project.value?.hasNoModel === true && model.value.sources.size === 0,
)

let parsed = new Map<string, ParsedFile>()

listen('project', (message) => {
  const { state } = message.model
  const next = applyUpdate(message.model)
  // A server that restarts on a broken model has no good one, but this page still does.
  const keepsModel = state === 'partial' && hasGoodModelOf(message)

  batch(() => {
    if (!keepsModel && !isResolvedFrom(model.value, next)) model.value = resolveModel(next).model
    modelState.value = keepsModel ? 'stale' : state
    project.value = message
  })
})

function applyUpdate({ files, texts }: ModelUpdate): ParsedFile[] {
  for (const [file, text] of texts) {
    if (parsed.get(file)?.source.text !== text) parsed.set(file, parseFile(file, text))
  }
  parsed = new Map(files.map((file) => [file, parsed.get(file)!]))
  return [...parsed.values()]
}

function isResolvedFrom({ sources }: Model, files: readonly ParsedFile[]): boolean {
  return (
    sources.size === files.length &&
    files.every(({ source }) => sources.get(source.file) === source)
  )
}

function hasGoodModelOf({ editor }: ProjectMessage): boolean {
  const isSameProject = project.value !== undefined && project.value.editor?.root === editor?.root
  return isSameProject && modelState.value !== 'partial'
}
