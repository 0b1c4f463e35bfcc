import { contractOf, operationsById } from '@unplugin-sage/core/model'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { withValidModel } from '../open-project.ts'
import { PASSED, print } from '../output.ts'

export function registerContracts(cli: CAC): void {
  cli
    .command('contracts [model]', 'Print every contract as JSON, by operation id')
    .action((model: string | undefined) =>
      withValidModel(model, printContracts, { purposes: ['model'] }),
    )
}

/** One contract a line, so that the output streams, and compares well with `diff`. */
async function printContracts({ model }: Snapshot): Promise<number> {
  await print('{')
  for (const [index, operation] of operationsById(model).entries()) {
    const contract = JSON.stringify(contractOf(model, operation))
    await print(`${index > 0 ? ',' : ''}\n  ${JSON.stringify(operation.id)}: ${contract}`)
  }
  await print('\n}\n')
  if (model.crates.size === 0) {
    console.error('The model has no crate, and so no contract. `sage browse` shows its boundaries.')
  }
  return PASSED
}
