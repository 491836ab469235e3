/** @import { Caught, Host, StreamNext } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { changedEvent } from './answers.js'
import { outcomeOf } from './bridge.js'
import { whyCaught } from './errors.js'

/**
 * It is forward for a model request, whose response is a stream.
 * @type {(bridge: Bridge, host: Host, e: Fields, next: StreamNext) => AsyncGenerator<Fields, Fields>}
 */
export async function* forwardStream(bridge, host, e, next) {
  const first = await bridge.consult(host, e, next)
  const changed = changedEvent(next.event, e, first)
  if (!('judge' in first)) return yield* first.decision === 'deny' ? refusedResponse(e, first.reason) : next(changed)

  /** @type {Fields[]} */
  const held = []
  /** @type {Promise<Fields>} */
  let beneath
  let isCutShort = true
  try {
    beneath = Promise.resolve(first.buffer ? await collect(next(changed), held) : yield* next(changed))
    isCutShort = false
  } catch (error) {
    beneath = Promise.reject(error)
    isCutShort = false
  } finally {
    // Claude Code has stopped reading, and the hooks would wait for ever.
    if (isCutShort) void first.judge({ error: 'interrupted' })
  }
  const verdict = await first.judge(await outcomeOf(beneath, next))
  if (verdict.decision === 'deny') return yield* refusedResponse(e, verdict.reason)
  const { answer } = verdict.result ?? {}
  yield* answer === undefined ? held : (bridge.wiring.retold?.(held, answer) ?? [])
  return answer === undefined ? await beneath : { ...(await beneath), answer }
}

/** @type {(bridge: Bridge, host: Host, e: Fields, next: StreamNext & Caught) => AsyncGenerator<Fields, Fields>} */
export async function* rescueStream(bridge, host, e, next) {
  const verdict = bridge.fallBack(host, e, next, whyCaught(next), next.called)
  return yield* verdict.decision === 'deny' ? refusedResponse(e, verdict.reason) : next(e)
}

/**
 * Reads a stream to its end into chunks, and gives its result.
 * @type {(stream: AsyncGenerator<Fields, Fields>, chunks: Fields[]) => Promise<Fields>}
 */
async function collect(stream, chunks) {
  for (;;) {
    const { done, value } = await stream.next()
    if (done) return value
    chunks.push(value)
  }
}

/**
 * The reason stands in for the response.
 * @type {(e: Fields, reason?: string) => Generator<Fields, Fields>}
 */
function* refusedResponse(e, reason = '') {
  const end = { stopReason: 'end_turn', usage: null }
  yield { kind: 'text', index: 0, text: reason }
  yield { kind: 'stop', ...end }
  return { turnId: e.turnId, index: e.index, answer: reason, toolUses: [], ...end }
}
