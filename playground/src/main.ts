import './promises.ts'
import { App } from './shop/app.ts'
import { Cart } from './shop/cart.ts'
import { Catalog } from './shop/catalog.ts'
import { Checkout } from './shop/checkout.ts'
import { BulkDiscount, Pricing, SamplerDiscount } from './shop/pricing.ts'
import { View } from './shop/view.ts'
import { BrowserStore } from './storage/stores.ts'

const catalog = new Catalog([
  { sku: 'sencha', name: 'Sencha', price: 650, stock: 12 },
  { sku: 'assam', name: 'Assam', price: 480, stock: 20 },
  { sku: 'oolong', name: 'Oolong', price: 920, stock: 2 },
  { sku: 'sage', name: 'Mountain sage', price: 390, stock: 8 },
])
const pricing = new Pricing([new BulkDiscount(3), new SamplerDiscount(catalog)])
const cart = new Cart(catalog, pricing, new BrowserStore('tea-shop'))
const page = document.querySelector('main')!
const app = new App(new View(page, catalog, cart), cart, new Checkout(cart, catalog))

page.addEventListener('click', (event) => {
  const { sku, by, order } = (event.target as HTMLElement).dataset
  if (sku) app.change(sku, Number(by))
  if (order !== undefined) app.order()
})
app.start()
