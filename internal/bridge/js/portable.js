/** @import { Detach, Letter, Listener } from './types.js' */
import { describe } from './pipe.js'

/** The engine as WebAssembly, in this plugin or in one that several share. */
export class PortableTransport {
  #converse
  #detach
  #plugin
  #listener
  #life = crypto.randomUUID()
  #isFirst = true
  #unsent = ''
  #running = false

  /**
   * @param {(letter: Letter) => Promise<string>} converse
   * @param {Detach} detach
   * @param {string} plugin
   * @param {Listener} listener
   */
  constructor(converse, detach, plugin, listener) {
    this.#converse = converse
    this.#detach = detach
    this.#plugin = plugin
    this.#listener = listener
  }

  /** @param {string} line */
  send(line) {
    this.#unsent += line + '\n'
    if (this.#running) return
    this.#running = true
    this.#detach(() => this.#run()).catch((error) => this.#listener.lost(`stopped (${describe(error)})`))
  }

  close() {
    this.#unsent = ''
  }

  async #run() {
    while (this.#unsent) {
      const letter = { plugin: this.#plugin, life: this.#life, isFirst: this.#isFirst, text: this.#unsent }
      ;[this.#isFirst, this.#unsent] = [false, '']
      const answer = await this.#converse(letter)
      for (const line of answer.split('\n').slice(0, -1)) this.#listener.line(line)
    }
    this.#running = false
  }
}
