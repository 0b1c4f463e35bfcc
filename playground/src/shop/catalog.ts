/** @sage crate::catalog */
import type { Cents } from './common.ts'

/** @sage crate::catalog::Sku */
export type Sku = string

/** @sage crate::catalog::Product */
export interface Product {
  sku: Sku
  name: string
  price: Cents
  stock: number
}

/** @sage crate::catalog::Catalog */
export class Catalog {
  constructor(private readonly products: Product[]) {}

  /** @sage crate::catalog::Catalog::list */
  list(): Product[] {
    return this.products
  }

  /** @sage crate::catalog::Catalog::find */
  find(sku: Sku): Product | undefined {
    return this.list().find((product) => product.sku === sku)
  }

  // {anchor}`rules.stock_is_saved` TODO: the stock lives in memory, and needs a server
  /** @sage crate::catalog::Catalog::take */
  take(sku: Sku, quantity: number): void {
    const product = this.find(sku)
    if (product) product.stock -= quantity
  }
}
