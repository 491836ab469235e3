/** @import { Fields } from './types.js' */

/**
 * A refusal, in the form that Claude Code honours for the event.
 *
 * @param {string} event
 * @param {string} reason
 * @returns {Fields}
 */
export function refusal(event, reason) {
  switch (event) {
    case 'tool.check':
      return { decision: 'deny', reason }
    case 'prompt.submit':
      return { drop: reason }
    case 'prompt.mention':
      // The reason of a { deny } goes only to the debug log.
      return { type: null, context: [reason] }
    case 'agent.offer':
      return { isOffered: false }
    case 'session.compact':
      return { skip: reason }
    case 'command.run':
      return { text: reason }
    case 'classic.Stop':
    case 'classic.SubagentStop':
      return { block: reason }
    default:
      return { deny: reason }
  }
}

/**
 * A refused model request: the reason stands in for the response.
 *
 * @param {Fields} e
 * @param {string} reason
 * @returns {Generator<Fields, Fields>}
 */
export function* refusedResponse(e, reason) {
  const end = { stopReason: 'end_turn', usage: null }
  yield { kind: 'text', index: 0, text: reason }
  yield { kind: 'stop', ...end }
  return { turnId: e.turnId, index: e.index, answer: reason, toolUses: [], ...end }
}
