import { rewriteEvent, rewriteResult } from '../interp/internal/engine/rewrite.js'

/** @type {Action} */
export function rewriteAction(fields, frame) {
  if (frame.hook.warnOfRewrite) return frame.hook.warnOfRewrite(frame, fields)
  return frame.outcome ? rewriteResult(frame, frame.outcome, fields) : rewriteEvent(frame, fields)
}
