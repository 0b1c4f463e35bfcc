import type { Cart } from './cart.ts'
import type { Sku } from './catalog.ts'
import type { Checkout, Order, Refusal } from './checkout.ts'
import { formatMoney } from './common.ts'
import type { View } from './view.ts'

/** @sage crate::ui::App */
export class App {
  constructor(
    private readonly view: View,
    private readonly cart: Cart,
    private readonly checkout: Checkout,
  ) {}

  /** @sage crate::ui::App::start */
  start(): void {
    this.cart.restore()
    this.view.draw()
  }

  /** @sage crate::ui::App::change */
  change(sku: Sku, by: number): void {
    this.cart.change(sku, by)
    this.view.draw()
  }

  /** @sage crate::ui::App::order */
  order(): boolean {
    const outcome = this.checkout.place()
    this.view.draw(outcome.kind === 'done' ? thanks(outcome.value) : apology(outcome.reason))
    return outcome.kind === 'done'
  }
}

function thanks({ number, total }: Order): string {
  return `Thank you! Order ${number} comes to ${formatMoney(total)}.`
}

function apology(refusal: Refusal): string {
  if (refusal.kind === 'empty cart') return 'Your cart is empty.'
  return `Sorry, we have only ${refusal.available} of ${refusal.name}.`
}
