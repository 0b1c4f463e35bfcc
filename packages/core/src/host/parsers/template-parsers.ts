/**
 * The frameworks' own parsers. The one that the project has installed knows the syntax that its
 * build does. Where there is none, a copy that ships with us stands in, but Astro's is too large.
 */
import { createRequire } from 'node:module'
import { dirname, join } from 'pathe'
import type { ParserKind, TemplateParser } from '../../source/typescript/surroundings.ts'
import { foldersUpFrom } from '../../util/index.ts'
import { exists, type FileSystem } from '../file-system.ts'
import { importInstalled } from '../import-script.ts'

export interface InstalledParser {
  readonly kind: ParserKind
  /** The real path of its `package.json`. */
  readonly manifest: string
  readonly version: string
}

interface Package {
  readonly kind: ParserKind
  readonly name: string
  readonly subpath?: string
  /** What brings it. Under pnpm, it can be found only from there. */
  readonly through: readonly string[]
  /** The versions whose trees are known. */
  readonly versions: RegExp
}

interface Exports {
  parse?: TemplateParser['parse']
  createProcessor?: () => Pick<TemplateParser, 'parse'>
}

/** By a file's extension, the preferred one first. */
const PACKAGES: Record<string, readonly Package[]> = {
  vue: [{ kind: 'vue', name: '@vue/compiler-dom', through: ['vue'], versions: /^3\.(?![0-3]\.)/ }],
  svelte: [{ kind: 'svelte', name: 'svelte', subpath: '/compiler', through: [], versions: /^5\./ }],
  astro: [
    { kind: 'astro-rs', name: '@astrojs/compiler-rs', through: ['astro'], versions: /^[01]\./ },
    {
      kind: 'astro',
      name: '@astrojs/compiler',
      subpath: '/sync',
      through: ['astro'],
      versions: /^[2-4]\./,
    },
  ],
  mdx: [
    {
      kind: 'mdx',
      name: '@mdx-js/mdx',
      through: ['@astrojs/mdx', '@mdx-js/rollup', '@mdx-js/loader'],
      versions: /^3\./,
    },
  ],
}

const SHIPPED: Record<string, (() => Promise<object>) | undefined> = {
  vue: () => import('./shipped/vue.ts'),
  svelte: () => import('./shipped/svelte.ts'),
  mdx: () => import('./shipped/mdx.ts'),
}

/** The extension of a file that has a template. */
export function frameworkOf(file: string): string | undefined {
  return /\.(vue|svelte|astro|mdx)$/.exec(file)?.[1]
}

/** The parser that code in the absolute `folder` is built with. It loads nothing. */
export function findParser(
  files: FileSystem,
  folder: string,
  framework: string,
): InstalledParser | undefined {
  function manifestOf(name: string, from: string): string | undefined {
    const paths = foldersUpFrom(from).map((at) => join(at, 'node_modules', name, 'package.json'))
    const found = paths.find((path) => exists(files, path))
    return found && files.realPath(found)
  }

  for (const { kind, name, through, versions } of PACKAGES[framework]) {
    const bringers = through.flatMap((one) => manifestOf(one, folder) ?? []).map(dirname)
    const manifest = [...bringers, folder].map((from) => manifestOf(name, from)).find(Boolean)
    const version = manifest && versionIn(files, manifest)
    if (version && versions.test(version)) return { kind, manifest, version }
  }
  return undefined
}

function versionIn(files: FileSystem, manifest: string): string | undefined {
  try {
    return String(JSON.parse(files.read(manifest).toString()).version)
  } catch {
    return undefined
  }
}

export async function loadTemplateParser(
  framework: string,
  installed: InstalledParser | undefined,
): Promise<TemplateParser | undefined> {
  if (installed) {
    const { name, subpath = '' } = PACKAGES[framework].find(({ kind }) => kind === installed.kind)!
    try {
      const entry = createRequire(installed.manifest).resolve(name + subpath)
      return parserIn(await importInstalled(entry), installed.kind)
    } catch {
      // A broken install, or native code for another platform, counts as none.
    }
  }
  const shipped = await SHIPPED[framework]?.()
  return shipped && parserIn(shipped, framework as ParserKind)
}

function parserIn(module: Exports & { default?: Exports }, kind: ParserKind): TemplateParser {
  const { parse, createProcessor } = module.default ?? module
  if (parse) return { kind, parse }
  const processor = createProcessor!()
  return { kind, parse: (text) => processor.parse(text) }
}
