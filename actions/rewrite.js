import { rewriteEvent, rewriteResult } from '../interp/internal/engine/rewrite.js'

/** @type {Action} */
export const rewriteAction = (fields, frame) =>
  frame.outcome ? rewriteResult(frame, frame.outcome, fields) : rewriteEvent(frame, fields)
