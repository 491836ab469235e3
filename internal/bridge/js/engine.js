/** @import { Detach, Done, Fields, Host, Listener, Output, Plan, Request, Verdict } from './types.js' */
/** @import { Effects } from './effects.js' */
import { ChildTransport } from './child.js'
import { describe, ignore } from './pipe.js'
import { PortableTransport } from './portable.js'
import { ReplayTransport } from './replay.js'

// The engine answers in milliseconds. Silence is counted in ticks, not by the
// clock, so that a laptop's sleep does not look like a hang.
const TICK_MS = 1000
const SILENT_TICKS = 6

/** One event's conversation with the engine. */
class Exchange {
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

/** One life of the engine. Once it is lost, the bridge makes another. */
export class Engine {
  /** @type {string | undefined} Why it is gone. */
  lost
  #host
  #detach
  #plan
  #effects
  #onLost
  #transport
  #lastEvent = 0
  #silentTicks = 0
  #watching = false
  /** @type {Map<number, Exchange>} */
  #exchanges = new Map()
  /** @type {Map<number, AbortController>} */
  #requests = new Map()
  /** @type {Request[]} */
  #awaitingIdle = []

  /**
   * @param {Host} host
   * @param {Detach} detach
   * @param {Plan} plan
   * @param {Fields} options
   * @param {Effects} effects
   * @param {(why: string) => void} onLost
   */
  constructor(host, detach, plan, options, effects, onLost) {
    this.#host = host
    this.#detach = detach
    this.#plan = plan
    this.#effects = effects
    this.#onLost = onLost
    const root = host.pluginRoot()
    /** @type {Listener} */
    const listener = {
      message: (output) => this.#receive(output),
      progress: () => (this.#silentTicks = 0),
      lost: (why) => this.#lose(`its engine ${why}`),
      dismissed: () => {
        effects.exiting = true
        this.#lose('Claude Code is exiting')
      },
    }
    const Native = effects.exiting ? ReplayTransport : ChildTransport
    this.#transport = host.converse
      ? new PortableTransport(host.converse, detach, root, listener)
      : new Native(host, detach, [`${root}/${plan.engine}`, 'serve'], listener)
    const mods = plan.mods.map((mod) => ({
      ...mod,
      dir: `${root}/${mod.dir}`,
      options: Object.fromEntries(Object.entries(mod.options).map(([name, key]) => [name, options[key]])),
    }))
    const utcOffset = -new Date().getTimezoneOffset()
    this.#send({ hello: { version: plan.protocol, plugin: plan.name, mods, kept: effects.memory.kept, utcOffset } })
  }

  /**
   * Hands the engine an event, and returns its number for `advance`.
   *
   * @param {string} name
   * @param {Fields} fields
   * @param {AbortSignal} [signal]
   * @param {Verdict} [carried]
   */
  begin(name, fields, signal, carried) {
    signal?.throwIfAborted()
    const id = ++this.#lastEvent
    this.#send({ event: { id, name, fields, carried } })
    this.#exchanges.set(id, new Exchange())
    signal?.addEventListener('abort', () => this.cancel(id), { once: true })
    return id
  }

  /** @param {number} id */
  cancel(id) {
    const exchange = this.#exchanges.get(id)
    if (!exchange) return
    this.#exchanges.delete(id)
    exchange.put(new Error('the event was abandoned'))
    this.#send({ cancel: id })
  }

  /**
   * Performs an event's requests until the engine has a verdict or wants the
   * chain beneath. They are made from the waiting hook, where their time does
   * not count against its budget.
   *
   * @param {Host} host
   * @param {number} id
   * @returns {Promise<Done | Request>}
   */
  async advance(host, id) {
    for (;;) {
      const exchange = this.#exchanges.get(id)
      if (!exchange) throw new Error(this.lost ?? 'the event was abandoned')
      this.#watch()
      const { done, request } = await exchange.take()
      if (done) {
        this.#exchanges.delete(id)
        return done
      }
      if (request?.op === 'next') return request
      if (request) await this.#perform(host, request)
    }
  }

  /**
   * @param {Request} request
   * @param {{ value?: unknown, error?: string }} answer
   */
  answer(request, answer) {
    if (request.id) this.#send({ answer: { id: request.id, ...answer } })
  }

  /**
   * Answers what waited for the turn to end, and returns once the engine has
   * acted on that: `claude -p` exits unless a relayed message is queued by then.
   *
   * @param {Host} host
   */
  async becomeIdle(host) {
    if (this.lost || this.#awaitingIdle.length === 0) return
    for (const request of this.#awaitingIdle.splice(0)) this.answer(request, {})
    await this.advance(host, this.begin('catch-up', {}))
  }

  /** @param {Fields} message */
  #send(message) {
    if (this.lost) return
    const line = JSON.stringify({ now: Date.now(), ...message })
    const limit = this.#plan.maxEventBytes
    if (line.length * 3 > limit && new TextEncoder().encode(line).length > limit) {
      throw new Error(`this event is larger than the limit of ${limit >> 20} MiB`)
    }
    this.#transport.send(line)
  }

  /** @param {Output} output */
  #receive(output) {
    if (this.lost) return
    this.#silentTicks = 0
    const event = output.done?.event ?? output.request?.event
    if (event) this.#exchanges.get(event)?.put(output)
    else if (output.request?.op === 'idle' && this.#effects.inTurn) this.#awaitingIdle.push(output.request)
    else if (output.request) void this.#perform(this.#host, output.request)
    else if (output.keep) this.#effects.memory.keep(this.#host, output.keep)
    else if (output.abandon) this.#abandon(output.abandon)
    else this.#lose(output.fatal ?? 'its engine said something that makes no sense')
  }

  /** @param {number} request */
  #abandon(request) {
    this.#requests.get(request)?.abort()
    this.#effects.programs.abandon(this.#host, request)
  }

  /**
   * @param {Host} host
   * @param {Request} request
   */
  async #perform(host, request) {
    const abandon = new AbortController()
    if (request.id) this.#requests.set(request.id, abandon)
    try {
      this.answer(request, { value: await this.#effects.perform(host, request, abandon.signal) })
    } catch (error) {
      this.answer(request, { error: describe(error) })
    } finally {
      if (request.id) this.#requests.delete(request.id)
    }
  }

  /** Runs one timer for all events, and only while there are any. */
  #watch() {
    if (this.#watching) return
    this.#watching = true
    this.#detach(async () => {
      try {
        while (this.#exchanges.size > 0) {
          await this.#host.sleep(TICK_MS)
          const waiting = [...this.#exchanges.values()].some((exchange) => exchange.waiting)
          this.#silentTicks = waiting ? this.#silentTicks + 1 : 0
          if (this.#silentTicks >= SILENT_TICKS) this.#lose('its engine stopped answering')
        }
      } finally {
        this.#watching = false
      }
    }).catch(ignore)
  }

  /** @param {string} why */
  #lose(why) {
    if (this.lost) return
    this.lost = why
    for (const exchange of this.#exchanges.values()) exchange.put(new Error(why))
    this.#exchanges.clear()
    for (const request of this.#requests.values()) request.abort()
    // When exiting, Claude Code gives the programs their time to clean up.
    if (this.#effects.exiting) return
    this.#transport.close()
    this.#onLost(why)
    this.#effects.programs.killAll(this.#host)
  }
}
