/** @sage crate */

/** @sage crate::Cents */
export type Cents = number

/** @sage crate::Outcome */
export type Outcome<T, E> = { kind: 'done'; value: T } | { kind: 'refused'; reason: E }

export function formatMoney(amount: Cents): string {
  return `€${(amount / 100).toFixed(2)}`
}
