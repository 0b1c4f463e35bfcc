import fc from 'fast-check'
import { expect, test } from 'vitest'
import { classOf, crateOf } from '../../../../test/support/models.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { layOut } from '../../src/client/diagram/layout.ts'
import { modelOf } from '../support.ts'

const classes = Array.from({ length: 9 }, (_, at) => classOf(`C${'x'.repeat(3 * at)}`))
const { model } = modelOf(crateOf('app', { m: classes.join('') }))
const nodes = model.classes.map((unit, at) => ({
  unit,
  role: at % 3 ? ('inside' as const) : ('outside' as const),
}))

const end = fc.nat(nodes.length - 1)
const edge = fc.record({ from: end, to: end, kind: fc.constantFrom('calls', 'forbids', 'uses') })

test('no boxes overlap and nothing is clipped, whatever the loops and parallel edges', () => {
  fc.assert(
    fc.property(
      fc.array(edge, { maxLength: 24, size: 'max' }),
      fc.constantFrom('right', 'down'),
      (edges, flow) => {
        const { boxes, paths, width, height } = layOut(
          { title: '', nodes, edges, isCut: false },
          flow,
        )

        const overlaps = boxes.flatMap((a, at) =>
          boxes
            .slice(0, at)
            .filter(
              (b) =>
                a.x < b.x + b.width &&
                b.x < a.x + a.width &&
                a.y < b.y + b.height &&
                b.y < a.y + a.height,
            ),
        )
        expect(overlaps).toEqual([])

        const numbers = paths.flatMap((path) =>
          path.split('c')[0].slice(1).split(/[C ]/).map(Number),
        )
        expect(
          numbers.filter((value, at) => !(value >= 0 && value <= (at % 2 ? height : width))),
        ).toEqual([])
      },
    ),
    campaign(200),
  )
})
