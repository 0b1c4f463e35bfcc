import { expect, test } from 'vitest'
import { Cart } from '../src/shop/cart.ts'
import { Catalog } from '../src/shop/catalog.ts'
import { Checkout } from '../src/shop/checkout.ts'
import { BulkDiscount, Pricing } from '../src/shop/pricing.ts'
import { MemoryStore } from '../src/storage/stores.ts'

function openShop() {
  const catalog = new Catalog([
    { sku: 'assam', name: 'Assam', price: 333, stock: 5 },
    { sku: 'oolong', name: 'Oolong', price: 920, stock: 2 },
  ])
  const cart = new Cart(catalog, new Pricing([new BulkDiscount(3)]), new MemoryStore())
  const stock = () => catalog.list().map((product) => product.stock)
  return { cart, stock, checkout: new Checkout(cart, catalog) }
}

// @sage test shop.checkout.stock_falls
test('an order lowers the stock', () => {
  const { cart, stock, checkout } = openShop()
  cart.change('assam', 2)

  expect(checkout.place().kind).toBe('done')
  expect(stock()).toEqual([3, 2])
})

// @sage test shop.checkout.all_or_nothing
test('one line too many refuses the whole order', () => {
  const { cart, stock, checkout } = openShop()
  cart.change('assam', 1)
  cart.change('oolong', 3)

  expect(checkout.place().kind).toBe('refused')
  expect(stock()).toEqual([5, 2])
  expect(cart.lines()).toHaveLength(2)
})

// @sage test rules.whole_cents
test('a tenth off an odd price is whole cents', () => {
  const { cart } = openShop()
  cart.change('assam', 3)

  expect(cart.total().total).toBe(899)
})

// @sage test rules.keeps_focus N/A: it takes a browser, which `playground.test.ts` drives
// @sage test rules.stock_is_saved TODO: there is nothing to test yet
