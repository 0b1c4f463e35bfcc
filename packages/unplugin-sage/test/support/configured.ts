/** A program whose meaning depends on its tsconfig and on its package's type. */
export const CONFIGURED = {
  'package.json': '{ "type": "module" }',
  'tsconfig.json': JSON.stringify({
    compilerOptions: {
      jsx: 'react',
      jsxFactory: 'h',
      experimentalDecorators: true,
      useDefineForClassFields: false,
    },
  }),
  'src/typed.tsx': `const h = (tag: string) => tag
    const seen: unknown[] = []
    function note(_target: object, key: unknown) { seen.push(key) }
    class Base { field = 1 }
    class Derived extends Base { field: number; @note method() {} }
    console.log(JSON.stringify([<div />, seen, new Derived().field]))`,
  'src/interop.js': `import legacy from './legacy.cjs'\nconsole.log(JSON.stringify(legacy))`,
  'src/legacy.cjs': `Object.defineProperty(exports, '__esModule', { value: true })
    exports.default = 'inner'`,
}
