/** @sage crate::checkout */
import type { Cart } from './cart.ts'
import type { Catalog } from './catalog.ts'
import type { Cents, Outcome } from './common.ts'

/** @sage crate::checkout::Order */
export interface Order {
  number: number
  total: Cents
}

/** @sage crate::checkout::Refusal */
export type Refusal =
  | { kind: 'empty cart' }
  | { kind: 'out of stock'; name: string; available: number }

/** @sage crate::checkout::Checkout */
export class Checkout {
  private placed = 0

  constructor(
    private readonly cart: Cart,
    private readonly catalog: Catalog,
  ) {}

  /** @sage crate::checkout::Checkout::place */
  place(): Outcome<Order, Refusal> {
    const lines = this.cart.lines()
    if (lines.length === 0) return { kind: 'refused', reason: { kind: 'empty cart' } }

    // {anchor}`shop.checkout.all_or_nothing`
    for (const { product, quantity } of lines) {
      if (quantity <= product.stock) continue
      const { name, stock: available } = product
      return { kind: 'refused', reason: { kind: 'out of stock', name, available } }
    }

    const { total } = this.cart.total()
    // {anchor}`shop.checkout.stock_falls`
    for (const { product, quantity } of lines) this.catalog.take(product.sku, quantity)
    this.cart.clear()
    return { kind: 'done', value: { number: ++this.placed, total } }
  }
}
