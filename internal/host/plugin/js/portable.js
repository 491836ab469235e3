/** @import { Detach, Host, Letter, Listener } from './types.js' */
import { describe } from './pipe.js'

// All plugins share one thread. Programs that flood would keep it for good, so the engine rests between long spells of work.
const SPELL_MS = 250
const REST_MS = 25

/** The engine as WebAssembly, in this plugin or in one that several share. */
export class PortableTransport {
  #converse
  #host
  #detach
  #plugin
  #listener
  #life = crypto.randomUUID()
  #isFirst = true
  #unsent = ''
  #running = false
  #busySince = 0
  #idleSince = -Infinity

  /**
   * @param {Host} host
   * @param {(letter: Letter) => Promise<string>} converse
   * @param {Detach} detach
   * @param {string} plugin
   * @param {Listener} listener
   */
  constructor(host, converse, detach, plugin, listener) {
    this.#host = host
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
      if (performance.now() - this.#idleSince > REST_MS) this.#busySince = performance.now()
      else if (performance.now() - this.#busySince > SPELL_MS) {
        await this.#host.sleep(REST_MS)
        this.#busySince = performance.now()
      }
      const letter = { plugin: this.#plugin, life: this.#life, isFirst: this.#isFirst, text: this.#unsent }
      ;[this.#isFirst, this.#unsent] = [false, '']
      const answer = await this.#converse(letter)
      this.#idleSince = performance.now()
      for (const line of answer.split('\n').slice(0, -1)) this.#listener.line(line)
    }
    this.#running = false
  }
}
