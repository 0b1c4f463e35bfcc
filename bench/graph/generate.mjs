import { writeFiles } from '../measure.mjs'

const FILES_IN_FOLDER = 50

/**
 * Writes a project of `count` files, with what tends to make an index quadratic: every class has
 * methods of the same names, each file calls one on an unknown receiver, and each imports through
 * a barrel. Classes inherit in a tree.
 */
export function generateProject(root, language, count) {
  const units = Array.from({ length: count }, (_, id) => unit(id))
  const folders = new Map(units.map(({ folder }) => [folder, []]))
  for (const each of units) folders.get(each.folder).push(each)

  writeFiles(root, GENERATORS[language](units, folders))
}

const unit = (id) => ({ id, folder: `area${Math.floor(id / FILES_IN_FOLDER)}` })
const parentOf = (id) => unit(id === 0 ? 1 : id >> 1)
const lines = (items, toLine) => [...items].map((item) => `${toLine(item)}\n`).join('')

function* typescript(units, folders) {
  yield ['package.json', '{ "name": "app", "type": "module" }']
  yield ['src/index.ts', lines(folders.keys(), (folder) => `export * from './${folder}/index.ts'`)]
  for (const [folder, own] of folders) {
    yield [`src/${folder}/index.ts`, lines(own, ({ id }) => `export * from './unit${id}.ts'`)]
  }
  for (const { id, folder } of units) {
    const other = parentOf(id)
    const text = `import { Service${other.id} } from '../${other.folder}/unit${other.id}.ts'
import { create${other.id} } from '../index.ts'

export class Service${id} ${id > 0 ? `extends Service${other.id} ` : ''}{
  next${id}: Service${other.id} = create${other.id}()
  load(key: string): string {
    return this.next${id}.load(key.trim())
  }
  save(anything: any): void {
    anything.save(this.load('key'))
  }
}

export function create${id}(): Service${id} {
  return new Service${id}()
}
`
    yield [`src/${folder}/unit${id}.ts`, text]
  }
}

function* rust(units, folders) {
  const barrel = (name) => `pub mod ${name};\npub use ${name}::*;`
  yield ['Cargo.toml', '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n']
  yield ['src/lib.rs', `pub trait Store { fn save(&self); }\n${lines(folders.keys(), barrel)}`]
  for (const [folder, own] of folders) {
    yield [`src/${folder}/mod.rs`, lines(own, ({ id }) => barrel(`unit${id}`))]
  }
  for (const { id, folder } of units) {
    const other = parentOf(id)
    const text = `use crate::${other.folder}::unit${other.id}::Service${other.id};
use crate::{create${other.id}, Store};

pub struct Service${id} { next: Box<Service${other.id}> }

impl Service${id} {
    pub fn load(&self, key: &str, store: &dyn Store) -> String {
        store.save();
        self.next.load(key.trim(), store)
    }
}

impl Store for Service${id} {
    fn save(&self) {
        anything!().load("key", self);
    }
}

pub fn create${id}() -> Service${id} {
    Service${id} { next: Box::new(create${other.id}()) }
}
`
    yield [`src/${folder}/unit${id}.rs`, text]
  }
}

function* python(units, folders) {
  yield ['pyproject.toml', '[project]\nname = "app"\n']
  yield ['app/__init__.py', lines(folders.keys(), (folder) => `from .${folder} import *`)]
  for (const [folder, own] of folders) {
    yield [
      `app/${folder}/__init__.py`,
      lines(own, ({ id }) => `from .unit${id} import create${id}`),
    ]
  }
  for (const { id, folder } of units) {
    const other = parentOf(id)
    const text = `from app.${other.folder}.unit${other.id} import Service${other.id}
from app import create${other.id}


class Service${id}${id > 0 ? `(Service${other.id})` : ''}:
    def __init__(self):
        self.next${id} = create${other.id}()

    def load(self, key: str) -> str:
        return self.next${id}.load(key.strip())

    def save(self, anything):
        anything.save(self.load("key"))


def create${id}() -> Service${id}:
    return Service${id}()
`
    yield [`app/${folder}/unit${id}.py`, text]
  }
}

const GENERATORS = { typescript, rust, python }
