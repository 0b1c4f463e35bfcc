/** Whether keys that go to an element are text, and so no shortcuts. */
export function isTextField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && target.type !== 'range'
}
