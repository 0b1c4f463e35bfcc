/** @sage crate */
/** @sage crate::stores */

/** @sage crate::Key */
export type Key = string

/** @sage crate::stores::Store */
export interface Store {
  /** @sage crate::stores::Store::read */
  read(key: Key): string | undefined
  /** @sage crate::stores::Store::write */
  write(key: Key, text: string): void
}

/** @sage crate::stores::BrowserStore */
export class BrowserStore implements Store {
  constructor(private readonly prefix: Key) {}

  /** @sage crate::stores::BrowserStore::read */
  read(key: Key): string | undefined {
    return localStorage.getItem(`${this.prefix}.${key}`) ?? undefined
  }

  /** @sage crate::stores::BrowserStore::write */
  write(key: Key, text: string): void {
    localStorage.setItem(`${this.prefix}.${key}`, text)
  }
}

/** @sage crate::stores::MemoryStore */
export class MemoryStore implements Store {
  private readonly texts = new Map<Key, string>()

  /** @sage crate::stores::MemoryStore::read */
  read(key: Key): string | undefined {
    return this.texts.get(key)
  }

  /** @sage crate::stores::MemoryStore::write */
  write(key: Key, text: string): void {
    this.texts.set(key, text)
  }
}
