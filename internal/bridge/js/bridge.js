/** @import { Caught, Dispatch, Done, Drawing, Fields, Host, Next, Outcome, Pending, Plan, StreamNext, Verdict } from './types.js' */
import { answer, changedEvent, changedResult, refusedResponse } from './answers.js'
import { startDetachedLoop } from './detach.js'
import { Effects } from './effects.js'
import { Engine } from './engine.js'
import { describe, ignore } from './pipe.js'
import { elementsOf } from './views.js'

/** @type {Done} */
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
    this.#effects = new Effects(plan.name, this.#detach, (host, why) => this.#tell(host, why))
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
    const { event } = next
    // Only `tool.run` tells a tool that failed from one that the person declined.
    if (event === 'tool.run') Object.assign(this.#calls.get(e.tool_use_id) ?? {}, { ran: true })
    const first = await this.#consult(host, e, next)
    if (!('judge' in first) && answers(first)) return answer(event, e, first)

    const advice = 'judge' in first ? first.carry : first.decision === 'pass' ? undefined : first
    const call = { ran: false, advice }
    if (event === 'tool.call') this.#calls.set(e.tool_use_id, call)
    const beneath = next(changedEvent(event, e, first))
    const outcome = await this.#outcomeOf(beneath, next)
    if (event === 'tool.call') this.#calls.delete(e.tool_use_id)

    const last = 'judge' in first ? await first.judge({ ...outcome, ran: call.ran }) : first
    if (answers(last)) return answer(event, e, last)
    if (last.decision === 'pass' || event !== 'tool.check') return changedResult(event, await beneath, last, this.#plan.name)
    const { decision, reason = '' } = last
    // When Claude Code would ask anyway, its dialog leaves a hook's reason out, so that goes just above it.
    if (decision === 'ask' && outcome.result?.decision === 'ask' && this.#effects.start?.isInteractive) host.log(reason)
    return { decision, reason }
  }

  /**
   * @param {Promise<Fields>} beneath
   * @param {Dispatch} dispatch
   * @returns {Promise<Outcome>}
   */
  async #outcomeOf(beneath, dispatch) {
    const settled = await beneath.then(
      (result) => ({ result }),
      (error) => ({ error: describe(error) }),
    )
    if (!this.#plan.traces) return settled
    const plugins = dispatch.trace.filter((link) => link.tier !== 'core')
    return { ...settled, trace: plugins.map(({ plugin, outcome, reason, ms }) => ({ plugin, outcome, reason, ms })) }
  }

  /**
   * Draws a pane, or the band with the rows of other plugins.
   *
   * @param {Host} host
   * @param {Drawing} e
   * @param {Next} next
   */
  async draw(host, e, next) {
    const isBand = e.component !== 'Pane'
    if (isBand ? e.props.hasSurvey : !this.#plan.panes.includes(e.requestId)) return next(e)
    const { view = [] } = await this.#converse(host, 'ui.render', { pane: isBand ? '' : e.requestId, width: e.props.bodyColumns })
    if (isBand && view.length === 0) return next(e)
    const elements = host.elements(e)
    const own = elementsOf(elements, view, async (handle) => void (await this.#converse(host, 'ui.press', { handle })))
    return h(elements.Box, { flexDirection: 'column' }, ...own, isBand ? await next(e) : null)
  }

  /**
   * Has the engine deal with an event that has nothing beneath it.
   *
   * @param {Host} host
   * @param {string} event
   * @param {Fields} fields
   * @returns {Promise<Done>}
   */
  async #converse(host, event, fields) {
    if (this.#effects.exiting) return PASS
    try {
      await this.#effects.memory.recall(host)
      return await play(host, this.#liveEngine(host, event), event, fields)
    } catch (error) {
      this.#tell(host, describe(error))
      return PASS
    }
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
    const changed = changedEvent(next.event, e, first)
    if (!('judge' in first)) return yield* first.decision === 'deny' ? refusedResponse(e, first.reason ?? '') : next(changed)

    /** @type {Fields[]} */
    const held = []
    /** @type {Promise<Fields>} */
    let beneath
    try {
      beneath = Promise.resolve(first.buffer ? await collect(next(changed), held) : yield* next(changed))
    } catch (error) {
      beneath = Promise.reject(error)
    }
    const verdict = await first.judge(await this.#outcomeOf(beneath, next))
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
    return verdict.decision === 'deny' ? answer(next.event, e, verdict) : next(e)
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
   * @param {Host} host
   * @param {Fields} e
   * @param {Dispatch} dispatch
   * @returns {Promise<Done | Pending>}
   */
  async #consult(host, e, dispatch) {
    const { event, signal } = dispatch
    this.#effects.observe(event, e)
    if (event === 'classic.SessionStart') this.#effects.memory.save(host)
    const windsDown = event === 'session.end' && this.#engine && !this.#engine.lost
    const advice = this.#adviceFor(event, e)
    // A native engine is started at once, to be ready. The portable one would hold up the launch.
    const warmsUp = event === 'session.start' && !host.converse
    if (!warmsUp && !windsDown && !advice && this.#matching(event, e).length === 0) return PASS
    try {
      await this.#effects.memory.recall(host)
      const engine = this.#liveEngine(host, event)
      const id = engine.begin(event, e, signal, advice)
      const step = await engine.advance(host, id)
      if ('decision' in step) return step
      const judge = async (/** @type {Outcome} */ outcome) => {
        try {
          engine.answer(step, { value: outcome })
          return /** @type {Done} */ (await engine.advance(host, id))
        } catch (error) {
          engine.cancel(id)
          return this.#withoutEngine(host, e, dispatch, describe(error), true)
        }
      }
      return { ...step.args, judge }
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
    if (start && !exiting && event !== 'session.start')
      this.#detach(() => play(host, engine, 'session.start', start)).catch(ignore)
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
    if (!signal.aborted) this.#tell(host, why)
    // Nothing has run yet at tool.check, so what follows `next` there still decides.
    const decided = afterNext && event !== 'tool.check'
    const guarded =
      this.#adviceFor(event, e)?.decision === 'ask' ||
      this.#matching(event, e).some((trigger) => (decided ? trigger.guardsResult : trigger.guards))
    return guarded ? { decision: 'deny', reason: signal.aborted ? 'Interrupted.' : this.#trouble(why) } : PASS
  }

  /**
   * The next event replaces a lost engine. A mod with a stream or timer may get no next
   * event, so its engine is replaced at once, a few times.
   *
   * @param {Host} host
   * @param {string} why
   */
  #mourn(host, why) {
    this.#tell(host, why)
    if ((this.#effects.programs.running || this.#plan.ticks) && this.#revivals++ < MAX_REVIVALS) {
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
    if (this.#told.has(why) || this.#effects.exiting) return
    this.#told.add(why)
    this.#effects.showTrouble(host, this.#trouble(why))
  }
}

/** @param {Verdict} verdict */
function answers({ decision }) {
  return decision === 'deny' || decision === 'reply'
}

/**
 * Runs an event to its end, with an empty result from beneath.
 *
 * @param {Host} host
 * @param {Engine} engine
 * @param {string} event
 * @param {Fields} fields
 */
async function play(host, engine, event, fields) {
  const id = engine.begin(event, fields)
  const step = await engine.advance(host, id)
  if ('decision' in step) return step
  engine.answer(step, { value: {} })
  return /** @type {Done} */ (await engine.advance(host, id))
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
