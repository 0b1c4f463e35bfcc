/** @sage crate::pricing */
import type { Line } from './cart.ts'
import type { Catalog } from './catalog.ts'
import type { Cents } from './common.ts'

/** @sage crate::pricing::Quote */
export interface Quote {
  subtotal: Cents
  discounts: [label: string, amount: Cents][]
  total: Cents
}

const priceOf = ({ product, quantity }: Line): Cents => product.price * quantity

/** @sage crate::pricing::Discount */
export abstract class Discount {
  constructor(readonly label: string) {}

  /** @sage crate::pricing::Discount::amount */
  abstract amount(lines: Line[]): Cents
}

/** @sage crate::pricing::BulkDiscount */
export class BulkDiscount extends Discount {
  constructor(private readonly minimum: number) {
    super(`10% off ${minimum} or more`)
  }

  /** @sage crate::pricing::BulkDiscount::amount */
  override amount(lines: Line[]): Cents {
    const bulk = lines.filter(({ quantity }) => quantity >= this.minimum)
    // {anchor}`rules.whole_cents`
    return Math.round(bulk.reduce((sum, line) => sum + priceOf(line), 0) / 10)
  }
}

/** @sage crate::pricing::SamplerDiscount */
export class SamplerDiscount extends Discount {
  constructor(private readonly catalog: Catalog) {
    super('One of each')
  }

  /** @sage crate::pricing::SamplerDiscount::amount */
  override amount(lines: Line[]): Cents {
    return lines.length === this.catalog.list().length ? 300 : 0
  }
}

/** @sage crate::pricing::Tally */
class Tally {
  private subtotal: Cents = 0
  private readonly discounts: Quote['discounts'] = []

  /** @sage crate::pricing::Tally::charge */
  charge(line: Line): void {
    this.subtotal += priceOf(line)
  }

  /** @sage crate::pricing::Tally::deduct */
  deduct(label: string, amount: Cents): void {
    if (amount > 0) this.discounts.push([label, amount])
  }

  /** @sage crate::pricing::Tally::close */
  close(): Quote {
    const total = this.discounts.reduce((rest, [, amount]) => rest - amount, this.subtotal)
    return { subtotal: this.subtotal, discounts: this.discounts, total: Math.max(0, total) }
  }
}

/** @sage crate::pricing::Pricing */
export class Pricing {
  constructor(private readonly discounts: Discount[]) {}

  /** @sage crate::pricing::Pricing::quote */
  quote(lines: Line[]): Quote {
    const tally = new Tally()
    for (const line of lines) tally.charge(line)
    for (const discount of this.discounts) tally.deduct(discount.label, discount.amount(lines))
    return tally.close()
  }
}
