import { maySendBack } from '../interp/internal/engine/sendbacks.js'
import { messages } from '../interp/internal/js/tables.js'
import { reasonOr } from './actions.js'

/** @type {Action} */
export function denyAction({ reason, max }, frame, { line }) {
  if (!frame.run.event.isStopping || maySendBack(frame, line, max))
    return { decision: 'deny', reason: reasonOr(frame, reason, messages.DefaultDeny) }
}
