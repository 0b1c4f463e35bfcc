/** The six bundlers behind one face. Each bundles `src/main.js` to `dist/main.mjs`. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { rspack } from '@rspack/core'
import * as esbuild from 'esbuild'
import * as rolldown from 'rolldown'
import * as rollup from 'rollup'
import forEsbuild from 'unplugin-sage/esbuild'
import forRolldown from 'unplugin-sage/rolldown'
import forRollup from 'unplugin-sage/rollup'
import forRspack from 'unplugin-sage/rspack'
import forVite, { type Options } from 'unplugin-sage/vite'
import forWebpack from 'unplugin-sage/webpack'
import * as vite from 'vite'
import { onTestFinished } from 'vitest'
import webpack from 'webpack'
import { run } from '../../../../test/support/project.ts'
import {
  type Resolving,
  resolvingInEsbuild,
  resolvingInRollup,
  resolvingInWebpack,
} from './resolving-plugins.ts'

export interface Job extends Resolving {
  /** `false` leaves the plugin out. */
  options?: Options | false
  /** @default 'src/main.js' */
  entry?: string
}

/** `errors` is what a user would read, and is empty if the build passed. */
export interface Outcome {
  errors: string
  warnings: string
}

type Listener = (outcome: Outcome) => void

interface Bundler {
  name: string
  build(job: Job): Promise<Outcome>
  /** Reports each build, until the test ends. */
  watch(job: Job, listener: Listener): Promise<void>
}

const inputOf = ({ root, entry = 'src/main.js' }: Job) => join(root, entry)
const outputOf = ({ root }: Job) => ({ file: join(root, 'dist/main.mjs'), sourcemap: true })
const pluginsOf = <Plugin>({ options }: Job, create: (options?: Options) => Plugin) =>
  options === false ? [] : [create(options)]
const messageOf = (error: { message: string }) => stripVTControlCharacters(error.message)

/** Rollup knows no TypeScript. */
const stripTypes = {
  name: 'strip-types',
  transform: (code: string, id: string) =>
    /\.tsx?$/.test(id)
      ? esbuild.transform(code, {
          loader: id.endsWith('x') ? 'tsx' : 'ts',
          sourcemap: true,
          sourcefile: id,
          target: 'es2022',
        })
      : null,
}

type Warn = (warning: { message: string }) => void

function rollupLike(
  name: string,
  build: (job: Job, warn: Warn) => Promise<unknown>,
  watch: (job: Job) => unknown,
): Bundler {
  return {
    name,
    async build(job) {
      let warnings = ''
      const built = build(job, ({ message }) => (warnings += `${message}\n`))
      return { errors: await built.then(() => '', messageOf), warnings }
    },
    async watch(job, listener) {
      const watcher = (await watch(job)) as rollup.RollupWatcher
      onTestFinished(() => watcher.close())
      watcher.on('event', (event) => {
        if (event.code === 'ERROR') {
          listener({ errors: messageOf(event.error as Error), warnings: '' })
        }
        if (event.code === 'BUNDLE_END') listener({ errors: '', warnings: '' })
      })
    },
  }
}

function viteConfig(job: Job, onwarn?: Warn, watch?: object): vite.InlineConfig {
  const lib = { entry: inputOf(job), formats: ['es' as const], fileName: () => 'main.mjs' }
  return {
    root: job.root,
    configFile: false,
    logLevel: 'silent',
    plugins: [...pluginsOf(job, forVite), ...resolvingInRollup(job)],
    build: {
      lib,
      sourcemap: true,
      minify: false,
      watch,
      rolldownOptions: { onwarn, cwd: job.root },
    },
  }
}

const rollupConfig = (job: Job) => ({
  input: inputOf(job),
  plugins: [
    ...pluginsOf(job, (options) => forRollup({ root: job.root, ...options })),
    ...resolvingInRollup(job),
    stripTypes,
  ],
})

const rolldownConfig = (job: Job) => ({
  input: inputOf(job),
  cwd: job.root,
  plugins: [...pluginsOf(job, forRolldown), ...resolvingInRollup(job)],
})

function esbuildConfig(job: Job, listener: Listener): esbuild.BuildOptions {
  const format = async (messages: esbuild.Message[]) =>
    (await esbuild.formatMessages(messages, { kind: 'error', terminalWidth: 0 })).join('')
  const report = async ({ errors, warnings }: esbuild.BuildResult) => {
    listener({ errors: await format(errors), warnings: await format(warnings) })
  }
  return {
    absWorkingDir: job.root,
    entryPoints: [inputOf(job)],
    outfile: outputOf(job).file,
    bundle: true,
    format: 'esm',
    sourcemap: true,
    logLevel: 'silent',
    plugins: [
      ...pluginsOf(job, forEsbuild),
      ...(job.redirects || job.generated ? [resolvingInEsbuild(job)] : []),
      { name: 'report', setup: (build) => build.onEnd(report) },
    ],
  }
}

function webpackLike(name: string, create: typeof webpack, plugin: typeof forWebpack): Bundler {
  const compilerOf = (job: Job, mode: 'production' | 'development') =>
    create({
      mode,
      context: job.root,
      entry: inputOf(job),
      devtool: 'source-map',
      output: { path: join(job.root, 'dist'), filename: 'main.mjs', iife: true },
      module: {
        rules: [{ test: /\.tsx?$/, loader: join(import.meta.dirname, 'strip-types.cjs') }],
      },
      plugins: [...pluginsOf(job, plugin), ...resolvingInWebpack(create, job)],
    })

  function outcomeOf(error: Error | null, stats?: webpack.Stats): Outcome {
    const text = (list: { message: string }[] = []) => list.map(messageOf).join('\n')
    const { errors, warnings } = stats?.toJson({ all: false, errors: true, warnings: true }) ?? {}
    return { errors: error?.message ?? text(errors), warnings: text(warnings) }
  }

  return {
    name,
    build: (job) =>
      new Promise((resolve) => {
        const compiler = compilerOf(job, 'production')
        compiler.run((error, stats) => {
          const outcome = outcomeOf(error, stats)
          compiler.close(() => resolve(outcome))
        })
      }),
    async watch(job, listener) {
      const compiler = compilerOf(job, 'development')
      const watching = compiler.watch({}, (error, stats) => listener(outcomeOf(error, stats)))!
      onTestFinished(() => new Promise<void>((resolve) => watching.close(() => resolve())))
    },
  }
}

export const bundlers: Bundler[] = [
  rollupLike(
    'vite',
    (job, warn) => vite.build(viteConfig(job, warn)),
    (job) => vite.build(viteConfig(job, undefined, {})),
  ),
  rollupLike(
    'rollup',
    async (job, onwarn) =>
      (await rollup.rollup({ ...rollupConfig(job), onwarn })).write(outputOf(job)),
    (job) => rollup.watch({ ...rollupConfig(job), output: outputOf(job) }),
  ),
  rollupLike(
    'rolldown',
    (job, onwarn) => rolldown.build({ ...rolldownConfig(job), onwarn, output: outputOf(job) }),
    (job) => rolldown.watch({ ...rolldownConfig(job), output: outputOf(job) }),
  ),
  {
    name: 'esbuild',
    async build(job) {
      let outcome: Outcome | undefined
      const config = esbuildConfig(job, (reported) => (outcome = reported))
      const thrown = await esbuild.build(config).then(() => '', messageOf)
      return { errors: outcome?.errors || thrown, warnings: outcome?.warnings ?? '' }
    },
    async watch(job, listener) {
      const context = await esbuild.context(esbuildConfig(job, listener))
      onTestFinished(() => context.dispose())
      await context.watch()
    },
  },
  webpackLike('webpack', webpack, forWebpack),
  webpackLike(
    'rspack',
    rspack as unknown as typeof webpack,
    forRspack as unknown as typeof forWebpack,
  ),
]

/** Some watchers start to listen only after they have reported a build, and give no sign of it. */
export const letWatcherStart = () => setTimeout(600)

export const readBundle = (root: string) => readFileSync(join(root, 'dist/main.mjs'), 'utf8')

/** What the bundle prints, parsed as JSON. */
export async function runBundle(root: string) {
  const { stdout, stderr } = await run(process.execPath, ['dist/main.mjs'], root)
  if (stderr) throw new Error(stderr)
  return JSON.parse(stdout)
}
