/** Models whose lists of targets, prohibitions and methods are quadratic when written out. */
import { classOf, crateOf, method } from './models.ts'

export const times = (count: number, item: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => item(at)).join('')

export const abstractMethod = (name: string) => `  fn ${name}() -> u32 { """A.""" abstract; }\n`
export const below = (at: number) => (at > 0 ? ` extends crate::m::C${at - 1}` : '')

const deepClass = (at: number) => {
  const override = at > 0 ? 'override' : ''
  return `abstract ${classOf(
    `C${at}${below(at)}`,
    override + method('run', 'forbid transitive crate::other::Db::load'),
    override + abstractMethod('open'),
    override + method(at % 2 ? 'odd' : 'even'),
    at === 0 ? method('odd') : '',
    method(`m${at}`, 'invokes self.run()', 'invokes self.odd()'),
  )}`
}

export const HIERARCHIES = {
  deep: (size: number) =>
    crateOf('app', {
      m: times(size, deepClass),
      other:
        classOf('Db', method('load')) +
        `abstract ${classOf(`Last extends crate::m::C${size - 1}`)}`,
    }),
  wide: (size: number) =>
    crateOf('app', {
      m:
        classOf(
          'C0',
          method('run'),
          times(size, (at) => method(`m${at}`)),
        ) +
        times(size, (at) =>
          classOf(
            `C${at + 1} extends crate::m::C0`,
            `override${method('run', 'invokes crate::m::C0::run()')}`,
          ),
        ),
    }),
}
