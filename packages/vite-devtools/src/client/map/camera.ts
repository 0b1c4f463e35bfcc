import type { Point, Rect } from './layout.ts'

/** Below this, names are hard to read, so a large map is cut off until it is asked to fit. */
const SMALLEST_UNASKED = 0.62
const SMALLEST = 0.1
const LARGEST = 2.5
const MARGIN = 12

type Size = Pick<Rect, 'width' | 'height'>

/** Moves and scales the drawing in its frame, without a render. */
export class Camera {
  /** Until it is moved, the drawing is fitted again whenever the frame changes its size. */
  isMoved = false
  readonly #frame: HTMLElement
  #x = 0
  #y = 0
  #scale = 1

  constructor(frame: HTMLElement) {
    this.#frame = frame
  }

  /** The point of the drawing that is in the middle of the frame. */
  get centre(): Point {
    const { clientWidth, clientHeight } = this.#frame
    return {
      x: (clientWidth / 2 - this.#x) / this.#scale,
      y: (clientHeight / 2 - this.#y) / this.#scale,
    }
  }

  fit({ width, height }: Size, isWhole: boolean): void {
    const { clientWidth, clientHeight } = this.#frame
    const fitting = Math.min(1.1, clientWidth / width, clientHeight / height)
    // What is cut off anyway may as well be easy to read.
    const cut = Math.max(SMALLEST_UNASKED, Math.min(0.9, clientWidth / width))
    this.#scale = isWhole || fitting >= SMALLEST_UNASKED ? Math.max(SMALLEST, fitting) : cut
    this.#x = (clientWidth - width * this.#scale) / 2
    this.#y = Math.max(0, (clientHeight - height * this.#scale) / 2)
    this.moveBy(0, 0)
    this.isMoved = false
  }

  /** In pixels of the screen. */
  moveBy(x: number, y: number): void {
    this.#x += x
    this.#y += y
    this.isMoved = true
    const drawing = this.#frame.firstElementChild as HTMLElement
    drawing.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${this.#scale})`
  }

  /** Keeps in its place on the screen what has moved in the drawing. */
  follow(before: Point, now: Point): void {
    if (before.x === now.x && before.y === now.y) return
    this.moveBy((before.x - now.x) * this.#scale, (before.y - now.y) * this.#scale)
  }

  /** `around` is a point of the frame, by default its middle. */
  zoomBy(factor: number, around?: Point): void {
    const { x, y } = around ?? { x: this.#frame.clientWidth / 2, y: this.#frame.clientHeight / 2 }
    const growth = Math.min(LARGEST, Math.max(SMALLEST, this.#scale * factor)) / this.#scale
    this.#scale *= growth
    this.moveBy((x - this.#x) * (1 - growth), (y - this.#y) * (1 - growth))
  }

  /** Moves no more than it takes to bring this part of the drawing into view. */
  reveal({ x, y, width, height }: Rect): void {
    const stepFor = (offset: number, start: number, length: number, room: number): number => {
      const near = offset + start * this.#scale
      return Math.max(MARGIN - near, Math.min(0, room - MARGIN - near - length * this.#scale))
    }
    const across = stepFor(this.#x, x, width, this.#frame.clientWidth)
    const down = stepFor(this.#y, y, height, this.#frame.clientHeight)
    if (across !== 0 || down !== 0) this.moveBy(across, down)
  }
}
