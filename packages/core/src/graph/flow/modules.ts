/** The values of what a file names but does not declare: modules, packages and globals. */
import type { ImportLink, Instruction } from '../../source/index.ts'
import { resolvedTo } from '../../source/shared/index.ts'
import { HIDDEN } from './heap.ts'
import type { Model } from './library.ts'
import type { Runtime } from './runtime.ts'
import { CHOICE, NONE, type Thing, UNKNOWN, type Values } from './state.ts'
import { doubted, union, unionOf } from './values.ts'

/** A loop such as `node = node.parent` would else make names without end. */
const LONGEST_NAME = 4
const LOADED = `${HIDDEN}loaded`

const load: Model = (_call, { heap }, self) => heap.own(self, LOADED)

export class Modules {
  readonly #runtime: Runtime
  readonly #externals = new Map<string, Thing>()
  readonly #packages = new Set<Thing>()
  /** The names in the library's table, and those that lead to them. */
  readonly #modelled = new Set<string>()
  readonly #folders = new Map<string, Thing>()
  readonly #globalObject: Thing

  constructor(runtime: Runtime) {
    this.#runtime = runtime
    for (const name of runtime.library.functions.keys()) {
      for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
        this.#modelled.add(name.slice(0, end))
      }
    }
    this.#globalObject = this.external('')
    for (const name of runtime.library.globalObjects ?? []) {
      this.#externals.set(name, this.#globalObject)
    }
  }

  external(name: string): Thing {
    let thing = this.#externals.get(name)
    if (!thing) {
      this.#externals.set(name, (thing = this.#runtime.heap.create('external', name)))
      thing.isCarrier = name === '' || this.#modelled.has(name)
    }
    return thing
  }

  /** The project may have defined it, by an assignment or in a script. */
  global(name: string): Values {
    const stored = this.#runtime.heap.own(this.#globalObject, name)
    const thing = this.external(name)
    if (this.#runtime.library.globalObjects && /^\w+$/.test(name) && thing !== this.#globalObject) {
      thing.origin ??= { kind: 'global', path: [name] }
    }
    return union(stored, thing.alone)
  }

  isGlobal(thing: Thing): boolean {
    return thing.kind === 'external' && !this.#packages.has(thing)
  }

  memberOf(thing: Thing, name: string): Values {
    if (thing === this.#globalObject) return this.global(name)
    if (name === 'default' && !thing.name.includes('.')) return thing.alone
    if (thing.name.split('.').length >= LONGEST_NAME) return UNKNOWN

    const path = `${thing.name}.${name}`
    const isOfPackage = this.#packages.has(thing)
    const isKept = isOfPackage || this.#runtime.frame.isWiring || this.#modelled.has(path)
    if (!isKept && name !== 'prototype') return UNKNOWN

    const member = this.external(path)
    if (isOfPackage) this.#packages.add(member)
    member.origin ??= thing.origin && { ...thing.origin, path: [...thing.origin.path, name] }
    return member.alone
  }

  imported(site: number | undefined, isCommonJs?: boolean): Values {
    const runtime = this.#runtime
    const { unit } = runtime
    const modules =
      site === undefined ? unit.module!.alone : this.#behind(unit.file.links.imports[site])
    if (!isCommonJs) return modules

    return unionOf(
      modules.map(({ thing }) => {
        const whole = thing.kind === 'module' ? runtime.heap.own(thing, 'module.exports') : NONE
        return whole.length > 0 ? whole : thing.alone
      }),
    )
  }

  /** A module of a Python import by its dotted name, or a member or submodule of that. */
  packaged(site: number, name: string, member: string | undefined): Values {
    const runtime = this.#runtime
    const { status, targets, modules = [] } = runtime.unit.file.links.imports[site]
    const pathsOf = (wanted: string): readonly string[] | undefined =>
      modules.find(([one]) => one === wanted)?.[1]
    if (status === 'external') {
      const thing = this.external(member === undefined ? name : `${name}.${member}`)
      this.#packages.add(thing)
      return thing.alone
    }

    const submodules = member === undefined ? undefined : pathsOf(`${name}.${member}`)
    const paths = submodules ?? pathsOf(name) ?? targets
    if (paths.length === 0) return UNKNOWN
    const all = unionOf(
      paths.map((path) => (/\.pyi?$/.test(path) ? this.moduleAt(path) : this.#folderAt(path))),
    )
    const found = paths.length > 1 ? doubted(all, CHOICE) : all
    return member === undefined || submodules ? found : runtime.get(found, member)
  }

  /** A namespace package has only the submodules that imports put in it. */
  #folderAt(path: string): Values {
    const { heap, frame } = this.#runtime
    if (!this.#folders.has(path)) this.#folders.set(path, heap.create('module', '', frame))
    return this.#folders.get(path)!.alone
  }

  /** An object of the modules that a glob matches. Their keys are not known. */
  matched(site: number, isLazy?: boolean): Values {
    const runtime = this.#runtime
    const { facts, links } = runtime.unit.file
    const [name] = facts.imports[site].names
    const modules = unionOf(links.imports[site].targets.map((file) => this.moduleAt(file)))
    let members = name === '*' ? modules : runtime.get(modules, name)

    if (isLazy) {
      const loader = runtime.native(load, 1)
      runtime.heap.store(loader, LOADED, doubted(members, CHOICE))
      members = loader.alone
    }
    const object = runtime.make('list')
    runtime.heap.store(object, undefined, members)
    return object.alone
  }

  linked({ site, target: named }: Instruction & { op: 'linked' }): Values {
    const runtime = this.#runtime
    const written = site === undefined ? undefined : runtime.unit.file.links.calls[site]
    const link = named ? resolvedTo(named) : written
    const closures = (link?.targets ?? []).flatMap((target) => {
      const routine = runtime.program.routineAt(target)
      if (routine) runtime.load(routine.unit)
      return routine ? [runtime.heap.read(routine.closures)] : []
    })
    if (closures.length === 0) return UNKNOWN
    return link!.status === 'resolved' ? unionOf(closures) : doubted(unionOf(closures), CHOICE)
  }

  #behind({ status, targets, origin }: ImportLink): Values {
    if (status === 'external' && origin) {
      const thing = this.external(origin.path.join('/'))
      thing.origin ??= origin
      this.#packages.add(thing)
      return thing.alone
    }
    if (targets.length === 0) return UNKNOWN
    const modules = unionOf(targets.map((file) => this.moduleAt(file)))
    return targets.length > 1 ? doubted(modules, CHOICE) : modules
  }

  moduleAt(file: string): Values {
    const unit = this.#runtime.program.units.get(file)
    return unit ? this.#runtime.load(unit).alone : UNKNOWN
  }
}
