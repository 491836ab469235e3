/** @import { Detach, Host } from './types.js' */
import { ignore } from './pipe.js'

// A file is written whole for each row, so it is kept short.
const FILE_LENGTH = 32 << 10

/**
 * Appends rows to files that nobody else writes. Claude Code cannot append, and
 * only its rename is atomic, so each file is written beside itself and moved.
 */
export class Records {
  #name
  #detach
  #file = ''
  #text = ''
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve()

  /**
   * @param {string} name
   * @param {Detach} detach
   */
  constructor(name, detach) {
    this.#name = name
    this.#detach = detach
  }

  /**
   * @param {Host} host
   * @param {string} configDir
   * @param {string} row
   */
  append(host, configDir, row) {
    const previous = this.#lastWrite
    const write = this.#detach(async () => {
      await previous
      if (!this.#file || this.#text.length > FILE_LENGTH) {
        const stamp = new Date().toISOString().replace(/[-:.]/g, '')
        this.#file = `${stamp}-${this.#name}-${crypto.randomUUID().slice(0, 8)}.jsonl`
        this.#text = ''
      }
      // A row that fails now goes with the next one.
      this.#text += row + '\n'
      const path = `${configDir}/mods/metrics/${this.#file}`
      await host.write(`${path}.tmp`, this.#text)
      await host.rename(`${path}.tmp`, path)
    })
    this.#lastWrite = write.catch(ignore)
    return write
  }
}
