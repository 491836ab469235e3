import { byteLength, firstBytes, withoutSuffix } from '../interp/internal/js/lib/strings.js'

/** Puts pieces of stdout together into lines of at most so many bytes. */
export class LineBuffer {
  partial = ''
  bytes = 0

  /** @param {number} limit */
  constructor(limit) {
    this.limit = limit
  }

  /**
   * Gives the lines that a piece completes. A last line needs no line break, unless the program was killed in the middle of it.
   * @param {import('./spawn_program.js').Piece} piece
   */
  add({ stdout = '', exit }) {
    const lines = []
    for (const [i, part] of (exit && !exit.signal && this.partial ? '\n' : stdout).split('\n').entries()) {
      if (i > 0) {
        lines.push(withoutSuffix(this.partial, '\r'))
        this.partial = ''
        this.bytes = 0
      }
      if (this.bytes <= this.limit) this.partial += firstBytes(part, this.limit - this.bytes)
      this.bytes += byteLength(part)
    }
    return lines
  }
}
