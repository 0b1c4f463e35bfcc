/** A sandboxed frame throws at the mere mention of storage. */
export function withStorage<Result>(
  kind: 'localStorage' | 'sessionStorage',
  use: (storage: Storage) => Result,
): Result | undefined {
  try {
    return use(window[kind])
  } catch {
    return undefined
  }
}
