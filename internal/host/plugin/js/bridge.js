/** @import { Caught, Dispatch, Done, Drawing, Fields, Host, Next, Outcome, Pending, Plan, StreamNext, Verdict } from './types.js' */
import { answer, changedEvent, changedResult, refusedResponse } from './answers.js'
import { startDetachedLoop } from './detach.js'
import { Unheard } from './exchange.js'
import { Keeper } from './keeper.js'
import { describe, ignore } from './pipe.js'
import { guardedAs, INLINE_COMMAND, Skills } from './skills.js'
import { elementsOf } from './views.js'

/** @type {Done} */
const PASS = { decision: 'pass' }

/**
 * Forwards Claude Code's events to the engine and gives back its verdicts.
 *
 * It decides two things only: to skip the engine for an event that no hook can
 * match, and, when the engine is gone, to refuse what a guard might match.
 */
export class Bridge {
  #plan
  #keeper
  #effects
  #skills
  /** @type {Map<unknown, { ran: boolean, advice?: Verdict }>} The tool calls under way, with their ask or allow. */
  #calls = new Map()

  /**
   * @param {Plan} plan
   * @param {Fields} options
   */
  constructor(plan, options) {
    this.#plan = plan
    this.#keeper = new Keeper(plan, options, startDetachedLoop())
    this.#effects = this.#keeper.effects
    const isAsked = (/** @type {unknown} */ call) => {
      const advice = this.#calls.get(call)?.advice
      return advice?.decision === 'ask' ? advice.reason : undefined
    }
    this.#skills = new Skills((host, e, next) => this.#decide(host, e, next), isAsked, plan.builtInSkills)
  }

  /**
   * Whether an event is a tool's, and nothing to this plugin. Most are, so this is kept short.
   *
   * @param {string} event
   * @param {Fields} e
   */
  ignores(event, e) {
    if (event === INLINE_COMMAND) [event, e] = guardedAs(event, e)
    return isAboutTool(event) && !this.#calls.has(e.tool_use_id) && !this.#keeper.triggers.of(event, e).mayMatch(e)
  }

  /**
   * @param {Host} host
   * @param {Fields} e
   * @param {Next} next
   */
  async forward(host, e, next) {
    try {
      return await this.#skills.handle(host, e, next)
    } finally {
      if (next.event === 'session.end' || (next.event === 'turn.complete' && !e.agentId)) {
        this.#effects.inTurn = false
        await this.#keeper.engine?.becomeIdle(host).catch(ignore)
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
    if (!('judge' in first) && answers(first)) return answer(this.#plan, event, e, first)

    const advice = 'judge' in first ? first.carry : first.decision === 'pass' ? undefined : first
    const call = { ran: false, advice }
    if (event === 'tool.call') this.#calls.set(e.tool_use_id, call)
    const beneath = next(changedEvent(event, e, first))
    const outcome = await this.#outcomeOf(beneath, next)
    if (event === 'tool.call') this.#calls.delete(e.tool_use_id)

    const last = 'judge' in first ? await first.judge({ ...outcome, ran: call.ran }) : first
    if (answers(last)) return answer(this.#plan, event, e, last)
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
      return await (await this.#keeper.liveEngine(host, event)).play(host, event, fields)
    } catch (error) {
      this.#keeper.tell(host, describe(error))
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
    const [event, fields] = guardedAs(next.event, e)
    const dispatch = { event, signal: next.signal, trace: [] }
    const verdict = this.#withoutEngine(host, fields, dispatch, next.error.message ?? 'it took too long', next.called)
    return verdict.decision === 'deny' ? answer(this.#plan, next.event, e, verdict) : next(e)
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
    const { event } = dispatch
    const { engine, triggers } = this.#keeper
    this.#effects.observe(event, e)
    if (event === 'classic.SessionStart') this.#effects.memory.save(host)
    const windsDown = event === 'session.end' && engine && !engine.lost
    // A native engine is started at once, to be ready. The portable one would hold up the launch.
    const warmsUp = event === 'session.start' && !host.converse
    // A tool.call is here because `ignores` has found that it may match.
    const isWanted =
      event === 'tool.call' || warmsUp || windsDown || this.#adviceFor(event, e) || triggers.of(event, e).mayMatch(e)
    if (!isWanted) return PASS
    return this.#ask(host, e, dispatch)
      .catch((error) => (error instanceof Unheard ? this.#ask(host, e, dispatch) : Promise.reject(error)))
      .catch((error) => this.#withoutEngine(host, e, dispatch, describe(error), false))
  }

  /**
   * @param {Host} host
   * @param {Fields} e
   * @param {Dispatch} dispatch
   * @returns {Promise<Done | Pending>}
   */
  async #ask(host, e, dispatch) {
    const { event, signal } = dispatch
    const engine = await this.#keeper.liveEngine(host, event)
    const outline = this.#keeper.triggers.of(event, e)
    // An allow holds only for the very call that it was given to, so the engine must see all of it.
    const advice = this.#adviceFor(event, e)
    const id = engine.begin(event, advice ? e : outline.fieldsRead(e), signal, advice)
    const step = await engine.advance(host, id)
    if ('decision' in step) return step
    const judge = async (/** @type {Outcome} */ { result, ...outcome }) => {
      try {
        engine.answer(step, { value: { ...outcome, result: result && outline.resultRead(result) } })
        return await engine.verdict(host, id)
      } catch (error) {
        engine.cancel(id)
        return this.#withoutEngine(host, e, dispatch, describe(error), true)
      }
    }
    return { ...step.args, judge }
  }

  /**
   * @param {string} event
   * @param {Fields} e
   */
  #adviceFor(event, e) {
    return event === 'tool.check' ? this.#calls.get(e.tool_use_id)?.advice : undefined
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
    if (!signal.aborted) this.#keeper.tell(host, why)
    // Nothing has run yet at tool.check, so what follows `next` there still decides.
    const decided = afterNext && event !== 'tool.check'
    const guarded =
      this.#adviceFor(event, e)?.decision === 'ask' ||
      this.#keeper.triggers.of(event, e).isGuarded(e, decided ? 'guardsResult' : 'guards')
    return guarded ? { decision: 'deny', reason: signal.aborted ? 'Interrupted.' : this.#keeper.trouble(why) } : PASS
  }
}

/** @param {string} event */
function isAboutTool(event) {
  return event === 'tool.call' || event === 'tool.check' || event === 'tool.run'
}

/** @param {Verdict} verdict */
function answers({ decision }) {
  return decision === 'deny' || decision === 'reply'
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
