/** @import { Detach, Fields, Host, Program } from './types.js' */
import { describe, ignore, kill, sendAll } from './pipe.js'

/** The programs that the mod has started. */
export class Programs {
  #detach
  /** @type {Set<string>} */
  #held = new Set()
  /** @type {Map<string, Fields[]>} The unread output of those that have been run to their end. */
  #finished = new Map()

  /** @param {Detach} detach */
  constructor(detach) {
    this.#detach = detach
  }

  /**
   * @param {Host} host
   * @param {Program} program
   * @param {AbortSignal} signal Aborts when the engine no longer wants it.
   * @param {boolean} exiting Claude Code is exiting, and holds no more children.
   */
  async start(host, program, signal, exiting) {
    const complete = { ...program, env: { ...(await host.hookEnv()), ...program.env } }
    try {
      return { process: exiting ? await this.#runToEnd(host, complete) : await this.#open(host, complete, signal) }
    } catch (error) {
      if (!describe(error).includes('ENOENT')) throw error
      return { missing: program.cwd && !(await host.exists(program.cwd)) ? 'cwd' : 'program' }
    }
  }

  /**
   * @param {Host} host
   * @param {string} token
   */
  async read(host, token) {
    const unread = this.#finished.get(token)
    if (unread) return unread.length > 1 ? unread.shift() : unread[0]
    const piece = await host.read({ token })
    if (!('exit' in piece)) return { [piece.stream]: piece.text }
    this.#held.delete(token)
    return { exit: piece.exit }
  }

  /**
   * @param {Host} host
   * @param {string} token
   * @param {boolean} force
   */
  async stop(host, token, force) {
    if (force) this.#held.delete(token)
    return kill(host, token, force ? 'SIGKILL' : 'SIGTERM')
  }

  /** @param {Host} host */
  killAll(host) {
    for (const token of this.#held) void this.#detach(() => this.stop(host, token, true))
  }

  /**
   * @param {Host} host
   * @param {Program} program
   * @param {AbortSignal} signal
   */
  async #open(host, program, signal) {
    // Detached, so that an interrupt leaves it to the engine to send TERM first.
    const { token } = await this.#detach(() => host.open(program))
    this.#held.add(token)
    // A program may exit without reading its input.
    this.#detach(() => sendAll(host, token, program.stdin ?? '').then(() => host.end({ token }))).catch(ignore)
    if (signal.aborted) await this.#detach(() => this.stop(host, token, true))
    return token
  }

  /**
   * @param {Host} host
   * @param {Program} program
   */
  async #runToEnd(host, program) {
    const { exitCode, stdout, stderr } = await host.run(program)
    const token = `finished-${this.#finished.size}`
    this.#finished.set(token, [{ stdout }, { stderr }, { exit: { code: exitCode } }])
    return token
  }
}
