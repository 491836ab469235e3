/** @import { Caught, Dispatch, Fields, Host, Next, Outcome, Pending, Plan, StreamNext, Verdict } from './types.js' */
import { startDetachedLoop } from './detach.js'
import { Effects } from './effects.js'
import { Engine } from './engine.js'
import { describe, ignore } from './pipe.js'
import { refusal, refusedResponse } from './refusals.js'

const PASS = { decision: 'pass' }
const MAX_REVIVALS = 3

/**
 * Forwards Claude Code's events to the engine and gives back its verdicts.
 *
 * It decides two things only: to skip the engine for an event that no hook can
 * match, and, when the engine is gone, to refuse what a guard might match.
 */
export class Bridge {
  #plan
  #options
  #triggers
  #detach = startDetachedLoop()
  #effects
  /** @type {Engine | undefined} */
  #engine
  #revivals = 0
  /** @type {Set<string>} The troubles that the person has been told of. */
  #told = new Set()
  /** @type {Map<unknown, { ran: boolean, advice?: Verdict }>} The tool calls under way, with their ask or allow. */
  #calls = new Map()

  /**
   * @param {Plan} plan
   * @param {Fields} options
   */
  constructor(plan, options) {
    this.#plan = plan
    this.#options = options
    this.#effects = new Effects(plan.name, this.#detach)
    this.#triggers = plan.triggers.map((trigger) => ({ ...trigger, tools: new RegExp(trigger.tools ?? '', 'i') }))
  }

  /**
   * @param {Host} host
   * @param {Fields} e
   * @param {Next} next
   */
  async forward(host, e, next) {
    try {
      return await this.#decide(host, e, next)
    } finally {
      if (next.event === 'session.end' || (next.event === 'turn.complete' && !e.agentId)) {
        this.#effects.inTurn = false
        await this.#engine?.becomeIdle(host).catch(ignore)
      }
    }
  }

  /**
   * @param {Host} host
   * @param {Fields} e
   * @param {Next} next
   */
  async #decide(host, e, next) {
    const first = await this.#consult(host, e, next)
    if (!('judge' in first) && first.decision === 'deny') return refusal(next.event, first.reason ?? '')

    const advice = 'judge' in first ? first.carry : first.decision === 'pass' ? undefined : first
    const call = { ran: false, advice }
    if (next.event === 'tool.call') this.#calls.set(e.tool_use_id, call)
    const beneath = next(e)
    const outcome = await outcomeOf(beneath)
    if (next.event === 'tool.call') this.#calls.delete(e.tool_use_id)
    if (!('judge' in first)) return beneath

    const { decision, reason = '' } = await first.judge({ ...outcome, ran: call.ran })
    if (decision === 'deny') return refusal(next.event, reason)
    if (decision === 'pass' || next.event !== 'tool.check') return beneath
    // When Claude Code would ask anyway, its dialog leaves a hook's reason out, so that goes just above it.
    if (decision === 'ask' && outcome.result?.decision === 'ask' && this.#effects.start?.isInteractive) host.log(reason)
    return { decision, reason }
  }

  /**
   * `forward` for a model request, whose response is a stream.
   *
   * @param {Host} host
   * @param {Fields} e
   * @param {StreamNext} next
   */
  async *forwardStream(host, e, next) {
    const first = await this.#consult(host, e, next)
    if (!('judge' in first)) return yield* first.decision === 'deny' ? refusedResponse(e, first.reason ?? '') : next(e)

    /** @type {Fields[]} */
    const held = []
    /** @type {Promise<Fields>} */
    let beneath
    try {
      beneath = Promise.resolve(first.buffer ? await collect(next(e), held) : yield* next(e))
    } catch (error) {
      beneath = Promise.reject(error)
    }
    const verdict = await first.judge(await outcomeOf(beneath))
    if (verdict.decision === 'deny') return yield* refusedResponse(e, verdict.reason ?? '')
    yield* held
    return await beneath
  }

  /**
   * Stands in for `forward` when that threw or overran, which would otherwise
   * let a guarded event through.
   *
   * @param {Host} host
   * @param {Fields} e
   * @param {Next & Caught} next
   */
  async rescue(host, e, next) {
    const verdict = this.#withoutEngine(host, e, next, next.error.message ?? 'it took too long', next.called)
    return verdict.decision === 'deny' ? refusal(next.event, verdict.reason ?? '') : next(e)
  }

  /**
   * @param {Host} host
   * @param {Fields} e
   * @param {StreamNext & Caught} next
   */
  async *rescueStream(host, e, next) {
    const verdict = this.#withoutEngine(host, e, next, next.error.message ?? 'it took too long', next.called)
    return yield* verdict.decision === 'deny' ? refusedResponse(e, verdict.reason ?? '') : next(e)
  }

  /**
   * Only `tool.run` tells a tool that failed from one that the person declined.
   *
   * @param {Fields} e
   */
  noteRun(e) {
    const call = this.#calls.get(e.tool_use_id)
    if (call) call.ran = true
  }

  /**
   * @param {Host} host
   * @param {Fields} e
   * @param {Dispatch} dispatch
   * @returns {Promise<Verdict | Pending>}
   */
  async #consult(host, e, dispatch) {
    const { event, signal } = dispatch
    this.#effects.observe(event, e)
    const windsDown = event === 'session.end' && this.#engine && !this.#engine.lost
    const advice = this.#adviceFor(event, e)
    if (event !== 'session.start' && !windsDown && !advice && this.#matching(event, e).length === 0) return PASS
    try {
      const engine = this.#liveEngine(host, event)
      const id = engine.begin(event, e, signal, advice)
      const step = await engine.advance(host, id)
      if ('decision' in step) return step
      const judge = async (/** @type {Outcome} */ outcome) => {
        try {
          engine.answer(step, { value: outcome })
          return /** @type {Verdict} */ (await engine.advance(host, id))
        } catch (error) {
          engine.cancel(id)
          return this.#withoutEngine(host, e, dispatch, describe(error), true)
        }
      }
      return { buffer: step.args.buffer === true, carry: /** @type {Verdict | undefined} */ (step.args.carry), judge }
    } catch (error) {
      return this.#withoutEngine(host, e, dispatch, describe(error), false)
    }
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  #adviceFor(event, e) {
    return event === 'tool.check' ? this.#calls.get(e.tool_use_id)?.advice : undefined
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  #matching(event, e) {
    return this.#triggers.filter((trigger) => trigger.event === event && trigger.tools.test(String(e.tool)))
  }

  /**
   * @param {Host} host
   * @param {string} event
   */
  #liveEngine(host, event) {
    if (this.#engine && !this.#engine.lost) return this.#engine
    const engine = new Engine(host, this.#detach, this.#plan, this.#options, this.#effects, (why) => this.#mourn(host, why))
    this.#engine = engine
    // The lost engine took its streams with it, so the session starts again, as after a reload.
    const { start, exiting } = this.#effects
    if (start && !exiting && event !== 'session.start') this.#detach(() => restart(host, engine, start)).catch(ignore)
    return engine
  }

  /**
   * @param {Host} host
   * @param {Fields} e
   * @param {Dispatch} dispatch
   * @param {string} why
   * @param {boolean} afterNext
   * @returns {Verdict}
   */
  #withoutEngine(host, e, { event, signal }, why, afterNext) {
    if (!signal.aborted && !this.#effects.exiting) this.#tell(host, why)
    // Nothing has run yet at tool.check, so what follows `next` there still decides.
    const decided = afterNext && event !== 'tool.check'
    const guarded =
      this.#adviceFor(event, e)?.decision === 'ask' ||
      this.#matching(event, e).some((trigger) => (decided ? trigger.guardsResult : trigger.guards))
    return guarded ? { decision: 'deny', reason: signal.aborted ? 'Interrupted.' : this.#trouble(why) } : PASS
  }

  /**
   * The next event replaces a lost engine. A mod that streams may get no next
   * event, so its engine is replaced at once, a few times.
   *
   * @param {Host} host
   * @param {string} why
   */
  #mourn(host, why) {
    this.#tell(host, why)
    if (this.#effects.programs.running && this.#revivals++ < MAX_REVIVALS) {
      void this.#detach(async () => this.#liveEngine(host, ''))
    }
  }

  /** @param {string} why */
  #trouble(why) {
    const { name } = this.#plan
    const guards = this.#triggers.some((trigger) => trigger.guards) ? ' It refuses what it cannot check.' : ''
    return `The mod ${name} failed: ${why}.${guards} If this goes on, build it again, or turn it off with /plugin or by leaving out its --plugin-dir.`
  }

  /**
   * @param {Host} host
   * @param {string} why
   */
  #tell(host, why) {
    if (this.#told.has(why)) return
    this.#told.add(why)
    this.#effects.showTrouble(host, this.#trouble(why))
  }
}

/**
 * @param {Host} host
 * @param {Engine} engine
 * @param {Fields} start
 */
async function restart(host, engine, start) {
  const id = engine.begin('session.start', start)
  const step = await engine.advance(host, id)
  if ('decision' in step) return
  engine.answer(step, { value: {} })
  await engine.advance(host, id)
}

/**
 * @param {Promise<Fields>} beneath
 * @returns {Promise<Outcome>}
 */
function outcomeOf(beneath) {
  return beneath.then(
    (result) => ({ result }),
    (error) => ({ error: describe(error) }),
  )
}

/**
 * Reads a stream to its end into `chunks`, and returns its result.
 *
 * @param {AsyncGenerator<Fields, Fields>} stream
 * @param {Fields[]} chunks
 */
async function collect(stream, chunks) {
  for (;;) {
    const { done, value } = await stream.next()
    if (done) return value
    chunks.push(value)
  }
}
