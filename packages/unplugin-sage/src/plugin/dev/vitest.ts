import type { Workspace } from '../workspace.ts'

interface VitestContext {
  vitest: { config: { forceRerunTriggers: string[] } }
}

/** A hook for Vitest. Any file of the model can change any contract, and no test imports them. */
export function rerunOnModelChange(workspace: Workspace): object {
  return {
    async configureVitest({ vitest }: VitestContext) {
      const { modelFolder } = await workspace.project.current()
      const folder = modelFolder.replace(/[^\w/.: -]/g, (character) => `\\${character}`)
      vitest.config.forceRerunTriggers.push(`${folder}/**/*.sage`)
    },
  }
}
