interface Memory {
  readonly buffer: ArrayBuffer
}

/** Only the DOM's types declare it. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory }

const PAGES_PER_MEGABYTE = 16

let memory: Memory | undefined

/** The memory to start web-tree-sitter with, so that trees can be read where they lie. */
export function treeSitterMemory(): Memory {
  // The runtime's own limits.
  return (memory ??= new WebAssembly.Memory({
    initial: 32 * PAGES_PER_MEGABYTE,
    maximum: 2048 * PAGES_PER_MEGABYTE,
  }))
}
