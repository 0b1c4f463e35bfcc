/** Few names in few files, so that a random change often alters an edge in another file. */
export interface Vocabulary {
  paths: string[]
  /** A source file is some of these, one after another. */
  snippets: string[]
  comment: string
  broken: string
  /** The texts that each config file may have. The project starts with the first. */
  configs: Record<string, string[]>
}

const typescript: Vocabulary = {
  paths: [
    'web/a.ts',
    'web/a.js',
    'web/b.ts',
    'web/c.tsx',
    'web/lib.ts',
    'web/lib/index.ts',
    'web/lib/a.ts',
    'web/other/a.ts',
    'web/pkg/index.ts',
  ],
  snippets: [
    'export function run() {}',
    'export const open = () => new Store()',
    'export class Store { load() {} save() { this.load() } }',
    'export class Disk extends Base { load() { super.save() } }\nimport { Store as Base } from "./a"',
    'export interface Port { load(): void }',
    'import type { Port as P } from "./b"\nexport class Net implements P { load() {} }',
    'import type { Port as Q } from "./b"\nexport function use(port: Q) { port.load() }',
    'export default function () {}',
    'export * from "./a"',
    'export * from "./lib"',
    'export { run as go } from "./b.js"',
    'import first, { run as runA, open as openA } from "./a"\nfirst(); runA(); openA().load()',
    'import * as lib from "./lib"\nlib.run(); lib.go(); new lib.Disk().save()',
    'import { run as aliased } from "@/a"\naliased()',
    'import { run as own } from "#main"\nown()',
    'import { run as packaged } from "pkg"\npackaged()',
    'const { run: required } = require("../b")\nrequired()',
    'import { create } from "zustand"\nexport const useA = create(() => ({ add() {} }))',
    'import { useA as useB } from "./a"\nconst add = useB((state) => state.add)\nadd()',
    'import { lazy } from "react"\nlazy(() => import("./b"))',
    'export const partial = { load() {}, ...anything }',
    'function global() {}',
    'global(); globalThis.anything.load()',
  ],
  comment: '// a comment',
  broken: 'function (',
  configs: {
    'web/tsconfig.json': [
      '{ "extends": "./config/base" }',
      '{ "compilerOptions": { "paths": { "@/*": ["./other/*"] } } }',
      '{ broken',
    ],
    'web/config/base.json': ['../*', '../lib/*'].map(
      (target) => `{ "compilerOptions": { "paths": { "@/*": ["${target}"] } } }`,
    ),
    'web/package.json': [
      '{ "name": "web", "workspaces": ["pkg"], "imports": { "#main": "./a.ts" } }',
      '{ "name": "web", "imports": { "#main": "./b.ts" }, "dependencies": { "pkg": "1" } }',
      'null',
    ],
    'web/pkg/package.json': [
      '{ "name": "pkg", "main": "index.ts" }',
      '{ "name": "pkg", "main": "made/index.js" }',
      '{ "name": "other" }',
      '<<<<<<< HEAD',
    ],
    'web/pkg/tsconfig.json': ['{ "compilerOptions": { "outDir": "made", "rootDir": "." } }', '{}'],
    'web/.gitignore': ['', 'lib/', 'a.ts'],
  },
}

const rust: Vocabulary = {
  paths: [
    'app/src/lib.rs',
    'app/src/main.rs',
    'app/src/a.rs',
    'app/src/b.rs',
    'app/src/b/mod.rs',
    'app/src/a/b.rs',
    'app/dep/src/lib.rs',
  ],
  snippets: [
    'pub mod a;\npub mod b;',
    'pub mod a;',
    '#[path = "b.rs"] pub mod a;',
    'pub fn run() {}',
    'pub fn open() -> Store { Store }',
    'pub struct Store;\nimpl Store { pub fn load(&self) { self.save() } }',
    'impl crate::a::Store { pub fn save(&self) {} }',
    'pub trait Port { fn send(&self); }',
    'pub struct Net;\nimpl crate::Port for Net { fn send(&self) {} }',
    'fn through(port: &dyn crate::Port) { port.send() }',
    'pub use a::*;',
    'pub use super::*;',
    'pub use crate::b::run as go;',
    'fn calls() { run(); a::run(); crate::go(); crate::a::open().load(); }',
    'fn crates() { dep::run(); app::run(); assert!(b::run()); unknown().load(); }',
  ],
  comment: '// a comment',
  broken: 'fn (',
  configs: {
    'app/Cargo.toml': [
      '[package]\nname = "app"\nedition = "2021"\n[dependencies]\ndep = { path = "dep" }',
      '[package]\nname = "other"\n[lib]\npath = "src/a.rs"\n[dependencies]\ndep = "1"',
      '[broken',
    ],
    'app/dep/Cargo.toml': ['[package]\nname = "dep"', '[package]\nname = "renamed"'],
    'app/.gitignore': ['', 'a.rs', 'b/'],
  },
}

const python: Vocabulary = {
  paths: [
    'py/a.py',
    'py/b.py',
    'py/b.pyi',
    'py/pkg.py',
    'py/pkg/__init__.py',
    'py/pkg/a.py',
    'py/src/pkg/a.py',
  ],
  snippets: [
    'def run(): pass',
    'def make() -> "Store": return Store()',
    'class Store:\n    def load(self): pass\n    def save(self): self.load()',
    'from a import Store as Base\nclass Disk(Base):\n    def load(self): super().save()',
    'from a import *',
    'from .a import *',
    'from b import run as go',
    '__all__ = ["make"]',
    'import a\na.run()\na.make().load()',
    'import pkg.a\npkg.a.run()\npkg.go()',
    'from b import Disk as D\nD().save()',
    'def calls(anything):\n    run()\n    go()\n    anything.load()',
  ],
  comment: '# a comment',
  broken: 'def (',
  configs: {
    'py/pyproject.toml': [
      '[project]\nname = "pkg"',
      '[project]\nname = "other"\ndependencies = ["pkg"]',
      '[broken',
    ],
    'py/.gitignore': ['', 'pkg/', '/a.py'],
  },
}

export const VOCABULARIES = { typescript, rust, python }
