/** The footer, which the model itself fills. Edit a `.sage` file, and it changes in place. */
import { contracts } from 'virtual:sage'
import { Pricing } from 'virtual:sage/shop/pricing'
import { View } from '../architecture/shop/ui.sage'
import { element } from './shop/dom.ts'

const promises = [View.methods.draw, Pricing.methods.quote].map(({ id, prose }) =>
  element('li', {}, element('code', {}, id), ` ${prose}`),
)

document
  .querySelector('footer')!
  .replaceChildren(
    element('h2', {}, `Two of this shop's ${Object.keys(contracts).length} contracts`),
    element('ul', {}, ...promises),
  )

if (import.meta.hot) import.meta.hot.accept()
