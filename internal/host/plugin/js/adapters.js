// These stand between Claude Code and the mods, for the events that a mod gets in a plainer form.
/** @import { Dispatch, Host, Next, StreamNext } from './types.js' */
/** @import { Bridge } from './bridge.js' */

/** @typedef {(bridge: Bridge, host: Host, e: Fields, next: Next) => Promise<Fields>} Adapter */

/**
 * Gives a function the event, signal and trace of next.
 * @type {<N extends Next | StreamNext>(next: N, beneath: (e: Fields) => ReturnType<N>) => N}
 */
export const insteadOf = (next, beneath) =>
  /** @type {Value} */ (
    Object.defineProperties(beneath, {
      event: { value: next.event },
      signal: { value: next.signal },
      trace: { get: () => next.trace },
    })
  )

/**
 * Gives the next of an event that the bridge raises in Claude Code's place.
 * @type {(event: string, dispatch: Dispatch, beneath: (e: Fields) => Promise<Fields>) => Next}
 */
export const posing = (event, { signal }, beneath) => Object.assign(beneath, { event, signal, trace: [] })

/**
 * Claude Code gives the draft before an edit, and the splice.
 * @type {Adapter}
 */
export function forwardEdit(bridge, host, e, next) {
  const text = e.text.slice(0, e.start) + e.inputText + e.text.slice(e.end)
  if (text === e.text) return next(e)
  const edit = async (/** @type {Fields} */ changed) => {
    const box = await next(e)
    return changed.text === text
      ? box
      : { text: changed.text, cursor: Math.max(box.cursor + changed.text.length - text.length, 0) }
  }
  return bridge.forward(host, { text, before: e.text, typed: e.inputText }, insteadOf(next, edit))
}

/**
 * The summary is the first message.
 * @type {Adapter}
 */
export async function forwardCompaction(bridge, host, e, next) {
  /** @type {Fields[]} */
  let given = []
  const compact = async (/** @type {Fields} */ changed) => {
    const result = await next(
      changed.messages === e.messages ? changed : { ...changed, messages: asChanged(changed.messages, e.messages) },
    )
    given = result.messages ?? []
    return { ...result, summary: given[0]?.text }
  }
  const { summary, ...result } = await bridge.forward(host, e, insteadOf(next, compact))
  if (!result.messages) return result
  const messages = summary === given[0]?.text ? result.messages : [{ role: 'user', text: summary }, ...result.messages.slice(1)]
  return { ...result, messages: asChanged(messages, given) }
}

/**
 * Claude Code ignores any change to a message that still has its handle.
 * @type {(messages: Fields[], originals: Fields[]) => Fields[]}
 */
function asChanged(messages, originals) {
  const byHandle = new Map(originals.map((message) => [message.handle, message]))
  return messages.map(({ handle, ...message }) => {
    const original = handle && byHandle.get(handle)
    return original?.text === message.text && original.role === message.role ? original : { toolUses: [], ...message }
  })
}

/** @typedef {(bridge: Bridge, host: Host, e: Fields, next: StreamNext) => StreamNext} Tap */

/**
 * Shows the mods each piece of a response's text.
 * @type {Tap}
 */
export const tapText = (bridge, host, { turnId, agentId }, next) =>
  insteadOf(next, async function* (e) {
    const stream = next(e)
    let answer = ''
    try {
      for (;;) {
        const { done, value } = await stream.next()
        if (done) return value
        if (value.kind === 'text' && value.text) {
          const piece = { text: value.text, answer: (answer += value.text), turnId, agentId }
          const first = await bridge.consult(host, piece, { event: 'turn.stream', signal: next.signal, trace: [] })
          if ('judge' in first) await first.judge({})
        }
        yield value
      }
    } finally {
      await stream.return({})
    }
  })

/** @type {Tap} */
export const tapEffort = (bridge, _, { agentId }, next) =>
  insteadOf(next, (e) => {
    if (!agentId) bridge.services.set(tapEffort, e.effort)
    return next(e)
  })

/**
 * Puts a rewritten answer in the place of the pieces that were held back.
 * @type {(chunks: Fields[], text: string) => Fields[]}
 */
export function retold(chunks, text) {
  const first = chunks.find(({ kind }) => kind === 'text')
  return chunks.flatMap((chunk) =>
    chunk === first ? { kind: 'text', index: chunk.index, text } : chunk.kind === 'text' ? [] : chunk,
  )
}
