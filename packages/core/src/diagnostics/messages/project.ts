import type { Fault } from '../diagnostic.ts'
import { didYouMean, fault, joinWords } from '../wording.ts'

const howToBegin = (folder: string): string =>
  `create ${folder}/app/crate.sage with \`crate app { """What it is for.""" }\``

export const noModel = (tried: readonly string[]): Fault =>
  fault(
    'project.model',
    `found no model in ${joinWords(
      tried.map((folder) => `${folder}/`),
      'or',
    )}`,
    'draft one with `npx unplugin-sage init --boundaries` (or `init --annotate` for envelopes), or name its folder in the `model` setting',
  )

export const missingFolder = (folder: string): Fault =>
  fault(
    'project.model',
    `the model's folder ${folder} does not exist`,
    `check its spelling, or ${howToBegin(folder)}`,
  )

export const notAFolder = (path: string): Fault =>
  fault('project.model', `${path} is not a folder`, 'name the folder that holds the whole model')

export const emptyModel = (folder: string): Fault =>
  fault('project.model', `there is no .sage file in ${folder}`, howToBegin(folder))

export const unreadable = (path: string, reason: string): Fault =>
  fault(
    'project.unreadable',
    `${path} cannot be read (${reason})`,
    'check its permissions, and where it leads if it is a link',
  )

export const severalSettingsFiles = (files: readonly string[]): Fault =>
  fault('project.settings', `settings are in both ${joinWords(files, 'and')}`, 'keep one file')

export const unloadableSettings = (file: string, reason: string): Fault =>
  fault('project.settings', `${file} cannot be loaded: ${reason}`)

export const settingsNotObject = fault(
  'project.settings',
  'settings must be an object',
  'write `{ "model": "architecture" }`; a script gives it as its default export',
)

export const unknownSetting = (key: string, known: readonly string[], nearest?: string): Fault =>
  fault(
    'project.settings',
    `there is no setting \`${key}\``,
    didYouMean(nearest, `the settings are ${joinWords(known, 'and')}`),
  )

export const wrongSetting = (key: string, expected: string): Fault =>
  fault('project.settings', `\`${key}\` must be ${expected}`)

export const unknownCrateSetting = (name: string, nearest?: string): Fault =>
  fault(
    'project.settings',
    `\`crates\` names \`${name}\`, which is no crate of the model`,
    didYouMean(nearest, 'remove it, or add the crate to the model'),
  )

export const emptyInclude = (globs: readonly string[]): Fault =>
  fault(
    'project.settings',
    `\`include\` selects no source file: ${JSON.stringify(globs)}`,
    'correct it, or remove it; its globs are relative to the root, and bring back no ignored or excluded file',
  )

export const unknownRule = (code: string, nearest?: string): Fault =>
  fault(
    'project.settings',
    `there is no rule \`${code}\``,
    didYouMean(nearest, 'use a code as a diagnostic shows it'),
  )

export const fixedRule = (code: string): Fault =>
  fault('project.settings', `the rule \`${code}\` cannot be lowered`, 'remove it from `rules`')
