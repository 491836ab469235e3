/** @import { Output } from './types.js' */

/** The engine was lost before it said a word on an event. Nothing has been done for it, so another engine may take it. */
export class Unheard extends Error {}

/** One event's conversation with the engine. */
export class Exchange {
  /** Whether the engine has said anything since it began, if only of something else. */
  mayHaveBegun = false
  /** @type {(Output | Error)[]} */
  #inbox = []
  /** @type {(() => void) | undefined} */
  #wake

  get waiting() {
    return this.#wake !== undefined
  }

  /** @param {Output | Error} item */
  put(item) {
    this.#inbox.push(item)
    this.#wake?.()
    this.#wake = undefined
  }

  async take() {
    if (this.#inbox.length === 0) await new Promise((resolve) => (this.#wake = () => resolve(undefined)))
    const item = /** @type {Output | Error} */ (this.#inbox.shift())
    if (item instanceof Error) throw item
    return item
  }
}
