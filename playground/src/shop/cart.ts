/** @sage crate::cart */
import type { Store } from '../storage/stores.ts'
import type { Catalog, Product, Sku } from './catalog.ts'
import type { Pricing, Quote } from './pricing.ts'

/** @sage crate::cart::Line */
export interface Line {
  product: Product
  quantity: number
}

/** @sage crate::cart::Cart */
export class Cart {
  private quantities = new Map<Sku, number>()

  constructor(
    private readonly catalog: Catalog,
    private readonly pricing: Pricing,
    private readonly store: Store,
  ) {}

  /** @sage crate::cart::Cart::restore */
  restore(): void {
    this.quantities = parseQuantities(this.store.read('cart'))
  }

  /** @sage crate::cart::Cart::change */
  change(sku: Sku, by: number): void {
    const quantity = (this.quantities.get(sku) ?? 0) + by
    if (quantity > 0) this.quantities.set(sku, quantity)
    else this.quantities.delete(sku)
    this.save()
  }

  /** @sage crate::cart::Cart::clear */
  clear(): void {
    this.quantities.clear()
    this.save()
  }

  /** @sage crate::cart::Cart::save */
  private save(): void {
    this.store.write('cart', JSON.stringify([...this.quantities]))
  }

  /** @sage crate::cart::Cart::lines */
  lines(): Line[] {
    return [...this.quantities].flatMap(([sku, quantity]) => {
      const product = this.catalog.find(sku)
      return product ? [{ product, quantity }] : []
    })
  }

  /** @sage crate::cart::Cart::total */
  total(): Quote {
    return this.pricing.quote(this.lines())
  }
}

function parseQuantities(text = '[]'): Map<Sku, number> {
  try {
    return new Map(JSON.parse(text) as [Sku, number][])
  } catch {
    return new Map()
  }
}
