/** @sage crate::ui */
import type { Cart, Line } from './cart.ts'
import type { Catalog, Product } from './catalog.ts'
import { formatMoney } from './common.ts'
import { element, redraw } from './dom.ts'
import type { Quote } from './pricing.ts'

/** @sage crate::ui::View */
export class View {
  constructor(
    private readonly page: HTMLElement,
    private readonly catalog: Catalog,
    private readonly cart: Cart,
  ) {}

  /** @sage crate::ui::View::draw */
  draw(notice = ''): void {
    const shelf = this.catalog.list().map(productRow)
    const receipt = [...this.cart.lines().map(lineRow), ...quoteRows(this.cart.total())]
    redraw(
      this.page,
      element('section', {}, element('h2', {}, 'Teas'), ...shelf),
      element(
        'section',
        {},
        element('h2', {}, 'Your cart'),
        ...receipt,
        element('button', { id: 'order', 'data-order': '' }, 'Place order'),
        element('p', { role: 'status' }, notice),
      ),
    )
  }
}

function row(label: string, ...rest: (Node | string)[]): HTMLElement {
  return element('div', { class: 'row' }, element('span', {}, label), ...rest)
}

function changeButton({ sku, name }: Product, by: 1 | -1): HTMLElement {
  const label = `${by > 0 ? 'Add' : 'Remove'} ${name}`
  const id = `${by > 0 ? 'add' : 'remove'}-${sku}`
  const attributes = { id, 'data-sku': sku, 'data-by': String(by), 'aria-label': label }
  return element('button', attributes, by > 0 ? '+' : '−')
}

function productRow(product: Product): HTMLElement {
  const stock = element('small', { id: `stock-${product.sku}` }, `${product.stock} left`)
  return row(product.name, stock, formatMoney(product.price), changeButton(product, 1))
}

function lineRow({ product, quantity }: Line): HTMLElement {
  const price = formatMoney(product.price * quantity)
  return row(`${quantity} × ${product.name}`, price, changeButton(product, -1))
}

function quoteRows({ discounts, total }: Quote): HTMLElement[] {
  return [
    ...discounts.map(([label, amount]) => row(label, `−${formatMoney(amount)}`)),
    row('Total', element('strong', { id: 'total' }, formatMoney(total))),
  ]
}
