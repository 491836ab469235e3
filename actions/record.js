import { recordRow } from '../interp/internal/engine/record.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'
import { messages } from '../interp/internal/js/tables.js'

/** @type {Action} */
export function recordAction({ event, ...fields }, { hook, task }) {
  if (!trimSpace(event)) throw new Error(messages.EmptyRowKind)
  return recordRow(hook.mod, task, trimSpace(event), { ...fields, include_text: null })
}
