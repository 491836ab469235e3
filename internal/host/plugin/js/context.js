// At a company there is no prompt.context. What the mods add there goes with the first prompt of each conversation,
// and after a compaction with the next prompt or tool result.
/** @import { Host, Next } from './types.js' */
/** @import { Adapter } from './adapters.js' */
/** @import { Bridge } from './bridge.js' */
import { posing } from './adapters.js'
import { changedEvent, changedResult } from './answers.js'
import { isAtCompany } from './company.js'

/** The conversation that has been given the context. A compaction raises no event there, but leaves it smaller. */
class Conversation {
  /** @type {string | undefined} */
  id
  tokens = 0
}

/**
 * Gives the mods' context if the conversation lacks it.
 * @type {(bridge: Bridge, host: Host, next: Next) => Promise<string[] | undefined>}
 */
async function missingContext(bridge, host, next) {
  const known = bridge.service(Conversation)
  const [id, usage] = await Promise.all([host.sessionId(), host.usage()])
  const { tokens = 0 } = usage.context
  const hasIt = id === known.id && tokens >= known.tokens && tokens > 0
  Object.assign(known, { id, tokens })
  if (hasIt) return
  const gather = posing('prompt.context', next, async (e) => e)
  const { blocks } = await bridge.decide(host, { blocks: [] }, gather)
  return blocks.length > 0 ? blocks.map((/** @type {Fields} */ block) => block.text) : undefined
}

/** @type {Adapter} */
export async function forwardWithContext(bridge, host, e, next) {
  const context = (await isAtCompany(bridge, host)) && (await missingContext(bridge, host, next))
  if (!context) return bridge.forward(host, e, next)
  const result = await bridge.forward(host, changedEvent(next.event, e, { context }), next)
  if (result.drop !== undefined) bridge.service(Conversation).id = undefined
  return result
}

/**
 * The size of the conversation stays that of the last response, so it does not show a /compact at once.
 * @type {Adapter}
 */
export const noteCompaction = (bridge, _, e, next) => next(e).finally(() => (bridge.service(Conversation).id = undefined))

/** @type {Adapter} */
export async function addContextToResult(bridge, host, e, next) {
  const result = await next(e)
  return e.agentId ? result : changedResult(next.event, result, { context: await missingContext(bridge, host, next) })
}
