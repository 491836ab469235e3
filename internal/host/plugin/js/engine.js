/** @import { Detach, Done, Fields, Host, Listener, Output, Owner, Plan, Request, Verdict } from './types.js' */
/** @import { Effects } from './effects.js' */
import { ChildTransport } from './child.js'
import { Exchange, Unheard } from './exchange.js'
import { describe, ignore } from './pipe.js'
import { PortableTransport } from './portable.js'
import { ReplayTransport } from './replay.js'

// The engine answers in milliseconds. Silence is counted in ticks, not by the
// clock, so that a laptop's sleep does not look like a hang.
const TICK_MS = 1000
const SILENT_TICKS = 6
const DECISIONS = ['pass', 'deny', 'ask', 'allow', 'reply']
const NONSENSE = 'its engine said something that makes no sense'

/** One life of the engine. Once it is lost, the bridge makes another. */
export class Engine {
  /** @type {string | undefined} Why it is gone. */
  lost
  #host
  #detach
  #plan
  #effects
  #owner
  #transport
  #lastEvent = 0
  #silentTicks = 0
  #watching = false
  #hasSpoken = false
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
   * @param {Effects} effects
   * @param {Owner} owner
   */
  constructor(host, detach, plan, effects, owner) {
    this.#host = host
    this.#detach = detach
    this.#plan = plan
    this.#effects = effects
    this.#owner = owner
    const root = host.pluginRoot()
    /** @type {Listener} */
    const listener = {
      line: (line) => this.#receive(line),
      progress: () => (this.#silentTicks = 0),
      lost: (why) => this.#lose(`its engine ${why}`, this.#hasSpoken),
      dismissed: () => {
        effects.exiting = true
        this.#lose('Claude Code is exiting')
      },
    }
    const Native = effects.exiting ? ReplayTransport : ChildTransport
    this.#transport = host.converse
      ? new PortableTransport(host, host.converse, detach, root, listener)
      : new Native(host, detach, [`${root}/${plan.engine}`, 'serve'], listener)
  }

  /** @param {Fields} hello */
  greet(hello) {
    this.#send({ hello })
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
   * `advance`, once the chain beneath has been asked for.
   *
   * @param {Host} host
   * @param {number} id
   */
  async verdict(host, id) {
    const step = await this.advance(host, id)
    if ('decision' in step) return step
    this.#lose(NONSENSE)
    throw new Error(NONSENSE)
  }

  /**
   * Runs an event to its end, with an empty result from beneath.
   *
   * @param {Host} host
   * @param {string} name
   * @param {Fields} fields
   */
  async play(host, name, fields) {
    const id = this.begin(name, fields)
    const step = await this.advance(host, id)
    if ('decision' in step) return step
    this.answer(step, { value: {} })
    return this.verdict(host, id)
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

  /** @param {string} line */
  #receive(line) {
    if (this.lost) return
    const output = parse(line)
    if (!output) return this.#lose(NONSENSE, this.#hasSpoken)
    this.#hasSpoken = true
    this.#silentTicks = 0
    for (const exchange of this.#exchanges.values()) exchange.mayHaveBegun = true
    const event = output.done?.event ?? output.request?.event
    if (event) this.#exchanges.get(event)?.put(output)
    else if (output.request?.op === 'idle' && this.#effects.inTurn) this.#awaitingIdle.push(output.request)
    else if (output.request) void this.#perform(this.#host, output.request)
    else if (output.keep) this.#effects.memory.keep(this.#host, output.keep)
    else if (output.abandon) this.#abandon(output.abandon)
    else if (output.triggers) this.#owner.triggers(output.triggers)
    else this.#lose(output.fatal ?? NONSENSE)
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

  /**
   * @param {string} why
   * @param {boolean} [isWorthRetrying] It has worked before, and has not kept its events waiting.
   */
  #lose(why, isWorthRetrying) {
    if (this.lost) return
    this.lost = why
    for (const exchange of this.#exchanges.values())
      exchange.put(isWorthRetrying && !exchange.mayHaveBegun ? new Unheard(why) : new Error(why))
    this.#exchanges.clear()
    for (const request of this.#requests.values()) request.abort()
    // When exiting, Claude Code gives the programs their time to clean up.
    if (this.#effects.exiting) return
    this.#transport.close()
    this.#owner.lost(why)
    this.#effects.programs.killAll(this.#host)
  }
}

/**
 * @param {string} line
 * @returns {Output | undefined} Undefined for what no engine says.
 */
function parse(line) {
  try {
    const output = JSON.parse(line)
    const { done, request, keep, abandon, triggers, fatal } = output
    const isSound = done
      ? done.event > 0 && DECISIONS.includes(done.decision)
      : request
        ? request.op && request.args
        : keep || abandon || triggers || fatal
    return isSound ? output : undefined
  } catch {
    return undefined
  }
}
