/** @import { Letter } from './types.js' */

const NOT_SUPPORTED = 52
const BAD_DESCRIPTOR = 8

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} inbox
 * @property {() => number} outbox
 * @property {(engine: number) => number} receive
 * @property {(engine: number) => void} dismiss
 */

/** The engine as WebAssembly, with one life in it for each plugin that it serves. */
export class Reactor {
  /** @type {Promise<Exports> | undefined} */
  #instance
  /** @type {Map<string, { life: string, engine: number }>} By plugin. */
  #lives = new Map()
  #lastEngine = 0
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module

  /**
   * Has the module compiled, which goes on beside the client's own start.
   *
   * @param {() => Promise<WebAssembly.Module>} compile
   */
  prepare(compile) {
    this.#module ??= Promise.resolve().then(compile)
    this.#module.catch(() => (this.#module = undefined))
    return this.#module
  }

  /**
   * Hands lines to a plugin's engine, and returns those that it answers with.
   *
   * @param {() => Promise<WebAssembly.Module>} compile
   * @param {Letter} letter
   */
  async converse(compile, { plugin, life, isFirst, text }) {
    const starting = (this.#instance ??= instantiate(this.prepare(compile)))
    /** @param {unknown} error */
    const giveUp = (error) => {
      // After a trap nothing in it can be trusted. The next first letter starts another.
      if (this.#instance === starting) [this.#instance, this.#lives] = [undefined, new Map()]
      throw error
    }
    const go = await starting.catch(giveUp)
    const earlier = this.#lives.get(plugin)
    const current = isFirst ? { life, engine: ++this.#lastEngine } : earlier
    if (this.#instance !== starting || current?.life !== life) throw new Error('it has been started again')
    this.#lives.set(plugin, current)
    try {
      if (isFirst && earlier) go.dismiss(earlier.engine)
      const bytes = new TextEncoder().encode(text)
      // A call can grow the memory, so its buffer is taken afterwards.
      const inbox = go.inbox(bytes.length) >>> 0
      new Uint8Array(go.memory.buffer).set(bytes, inbox)
      const size = go.receive(current.engine)
      const outbox = go.outbox() >>> 0
      return new TextDecoder().decode(new Uint8Array(go.memory.buffer, outbox, size))
    } catch (error) {
      return giveUp(error)
    }
  }
}

/**
 * Gives Go's runtime as much of WASI as it needs: no files, no network and no variables.
 *
 * @param {Promise<WebAssembly.Module>} compiling
 */
async function instantiate(compiling) {
  const module = await compiling
  const memory = () => new DataView(go.memory.buffer)
  /** @type {(count: number, size: number) => void} */
  const none = (count, size) => [count, size].forEach((at) => memory().setUint32(at >>> 0, 0, true))
  /** @type {Record<string, (...args: number[]) => unknown>} */
  const wasi = {
    args_sizes_get: none,
    environ_sizes_get: none,
    sched_yield: () => 0,
    fd_prestat_get: () => BAD_DESCRIPTOR,
    clock_time_get: (_clock, _precision, at) =>
      memory().setBigUint64(at >>> 0, BigInt(Math.ceil(performance.now() * 1e6) + 1), true),
    random_get: (at, size) => void crypto.getRandomValues(new Uint8Array(go.memory.buffer, at >>> 0, size)),
    proc_exit: (code) => {
      throw new Error(`exit code ${code}`)
    },
  }
  const imports = WebAssembly.Module.imports(module).map(({ name }) => [name, wasi[name] ?? (() => NOT_SUPPORTED)])
  const { exports } = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: Object.fromEntries(imports) })
  const go = /** @type {Exports} */ (/** @type {unknown} */ (exports))
  go._initialize()
  return go
}
