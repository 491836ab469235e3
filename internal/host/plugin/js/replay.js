/** @import { Detach, Host, Listener } from './types.js' */
import { describe } from './pipe.js'

/**
 * The engine without a held child. Claude Code ends those before it raises the
 * last `session.end`, and from then on only runs programs to their end.
 *
 * The same messages always make the engine say the same. So for each message
 * it is run anew on all of them, and only what it has not said before counts.
 */
export class ReplayTransport {
  #host
  #detach
  #argv
  #listener
  #sent = ''
  #heard = 0
  #running = false

  /**
   * @param {Host} host
   * @param {Detach} detach
   * @param {string[]} argv
   * @param {Listener} listener
   */
  constructor(host, detach, argv, listener) {
    this.#host = host
    this.#detach = detach
    this.#argv = argv
    this.#listener = listener
  }

  /** @param {string} line */
  send(line) {
    this.#sent += line + '\n'
    if (this.#running) return
    this.#running = true
    this.#detach(() => this.#run()).catch((error) => this.#listener.lost(`could not be run (${describe(error)})`))
  }

  close() {}

  async #run() {
    for (let played = ''; played !== this.#sent;) {
      played = this.#sent
      const { exitCode, stdout } = await this.#host.run({ argv: this.#argv, stdin: played })
      if (exitCode !== 0) return this.#listener.lost(`stopped (exit code ${exitCode})`)
      const lines = stdout.split('\n').slice(this.#heard, -1)
      this.#heard += lines.length
      for (const line of lines) this.#listener.line(line)
    }
    this.#running = false
  }
}
