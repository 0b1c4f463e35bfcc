import { disk } from '@unplugin-sage/core/host'
import { isVitest } from '@unplugin-sage/vite-devtools'
import { relative } from 'pathe'
import type { Plugin } from 'vite'
import { HOOKS_ID, PLUGIN_NAME } from '../ids.ts'
import type { Workspace } from '../workspace.ts'
import { crateOfBuiltFile, crateOfPackage } from './built-packages.ts'
import { sourcePathOf } from './instrumenter.ts'

const IS_MODULE = /(?:^|[;}])\s*(?:import|export)\b/m

/**
 * Most builds drop the annotations, and a test would then pass without having seen the package.
 * So under Vitest, its modules say how they were loaded.
 */
export function blindSpotsPlugin(workspace: Workspace): Plugin {
  let isTesting = false
  return {
    name: `${PLUGIN_NAME}:blind-spots`,
    apply: 'serve',
    configResolved: (config) => void (isTesting = isVitest(config)),

    async transform(code, id) {
      const path = isTesting ? sourcePathOf(id) : undefined
      const notice = path && IS_MODULE.test(code) && (await noticeFor(workspace, path, code))
      if (!notice) return undefined
      const tail = `import { hooks as __sage_loads } from "${HOOKS_ID}";__sage_loads.${notice}`
      return { code: `${code}\n;${tail}\n`, map: null }
    },
  }
}

async function noticeFor({ project }: Workspace, path: string, code: string): Promise<string> {
  const snapshot = await project.current()
  const file = relative(project.root, disk.realPath(path))
  const crate = crateOfPackage(snapshot, file)
  if (!crate) return ''

  const name = JSON.stringify(crate.name)
  if (code.includes(HOOKS_ID)) return `loaded(${name})`
  return crateOfBuiltFile(snapshot, file) ? `loaded(${name}, ${JSON.stringify(file)})` : ''
}
