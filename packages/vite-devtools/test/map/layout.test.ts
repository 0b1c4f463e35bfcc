import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../test/support/properties.ts'
import { layOut, middleOf, type Rect } from '../../src/client/map/layout.ts'
import { CodeMap } from '../../src/shared/map/code-map.ts'
import type { ImportRow } from '../../src/shared/map/data.ts'

/** Eight folders of three files, and one with too many to draw their edges. */
const files = Array.from(
  { length: 60 },
  (_, at) => `${'d'.repeat(1 + 3 * Math.min(8, Math.floor(at / 3)))}/f${at}.ts`,
)
const file = fc.oneof(fc.nat(26), fc.nat(files.length - 1))

const overlaps = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

test('boxes never overlap, and opening one leaves all that is above it where it was', () => {
  const imports = fc.array(fc.tuple(file, file, fc.constant(1), fc.nat(2)), {
    maxLength: 90,
    size: 'max',
  })
  const property = fc.property(imports, fc.nat(8), (rows: ImportRow[], which) => {
    const data = {
      files,
      imports: rows,
      tests: [],
      unparsed: [],
      unfollowed: [],
      packages: [],
      parts: [],
      marks: [],
      isUnchecked: false,
    }
    const map = new CodeMap(data, undefined, {
      by: 'folders',
      relation: 'imports',
      withTests: false,
    })
    const { root } = map.boxes
    const opened = root.children[which]
    const before = layOut(map, root, new Set([root])).rects
    const { rects, routes, width, height } = layOut(map, root, new Set([root, opened]))

    const clashes = [...rects].filter(([box, rect]) => {
      const outer = rects.get(box.parent!) ?? { x: 0, y: 0, width, height }
      const isOutside =
        rect.x < outer.x ||
        rect.x + rect.width > outer.x + outer.width ||
        rect.y + rect.height > outer.y + outer.height
      return (
        isOutside ||
        box.parent!.children.some((other) => other !== box && overlaps(rect, rects.get(other)!))
      )
    })
    expect(clashes).toEqual([])
    expect([...routes.values()].flat().filter(({ x, y }) => !Number.isFinite(x + y))).toEqual([])

    const shift = middleOf(rects.get(opened)!) - middleOf(before.get(opened)!)
    for (const [box, { x, y }] of before) {
      if (y >= before.get(opened)!.y) continue
      expect(rects.get(box)!.y).toBe(y)
      expect(rects.get(box)!.x - shift).toBeCloseTo(x)
    }
  })
  fc.assert(property, campaign(15))
})
