import type { PythonFacts, TermId } from '../detail.ts'
import { evaluate } from './evaluate.ts'
import { Lazy, Solver } from './lazy.ts'
import { pathIn, type ModulePaths } from './module-paths.ts'
import { Unit } from './unit.ts'
import { join, UNKNOWN, type ModuleValue, type Value } from './values.ts'

/** All the files, and what has been worked out about them, in one run of the linker. */
export class Program {
  readonly units: Unit[]
  readonly paths: ModulePaths
  readonly solver = new Solver()
  readonly #unitsByFile: Map<string, Unit>
  readonly #modules = new Map<string, ModuleValue | undefined>()
  readonly #externals = new Map<string, Value>()

  constructor(files: readonly PythonFacts[], paths: ModulePaths) {
    this.paths = paths
    this.units = files.map((facts) => new Unit(facts))
    this.#unitsByFile = new Map(this.units.map((unit) => [unit.facts.file, unit]))
  }

  value(unit: Unit, term: TermId): Value {
    const lazy = (unit.values[term] ??= new Lazy(() => evaluate(this, unit, term), UNKNOWN))
    return this.solver.get(lazy)
  }

  /** Equal names give one value, so that values can be compared by identity. */
  external(name: string): Value {
    let value = this.#externals.get(name)
    if (!value) this.#externals.set(name, (value = { kind: 'external', name }))
    return value
  }

  imported(importer: Unit, specifier: string): Value {
    const search = this.paths.find(importer.facts.file, specifier)
    if (search === 'external') return this.external(specifier)
    return join(search.map((path) => this.moduleAt(path)!))
  }

  submodule(parent: ModuleValue, name: string): ModuleValue | undefined {
    return this.moduleAt(pathIn(parent.path, name))
  }

  moduleAt(path: string): ModuleValue | undefined {
    if (!this.#modules.has(path)) {
      const unit = this.#unitsByFile.get(this.paths.fileOf(path) ?? '')
      this.#modules.set(path, this.paths.exists(path) ? { kind: 'module', path, unit } : undefined)
    }
    return this.#modules.get(path)
  }
}
