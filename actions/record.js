import { recordRow } from '../interp/internal/engine/record.js'
import { trimSpace } from '../interp/internal/js/lib/strings.js'

/** @type {Action} */
export function recordAction({ event, ...fields }, { hook, task }) {
  if (!trimSpace(event)) throw new Error('the kind of row came out empty')
  return recordRow(hook.mod, task, trimSpace(event), { ...fields, include_text: null })
}
