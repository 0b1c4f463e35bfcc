/**
 * A program may load the runtime several times: bundled, optimised and external. All copies get
 * the same value for a name. The key's number changes whenever the shape of such a value does.
 */
export function shared<Value>(name: string, create: () => Value): Value {
  const key = Symbol.for(`unplugin-sage.runtime.2.${name}`)
  return ((globalThis as Record<symbol, Value>)[key] ??= create())
}
