import { assignAll } from '../interp/internal/engine/assign.js'
import { messages } from '../interp/internal/js/tables.js'
import { isGroup, isNil, kindOf } from '../interp/lang/value.js'

/** @type {Action} */
export function addAction({ to, value: late, keep = Infinity }, frame) {
  const value = async (/** @type {Value} */ old) => {
    if (!Array.isArray(old) && !isNil(old)) throw new Error(messages.HoldsNoList(to.text, kindOf(old)))
    const item = await late()
    // A copy, in case it is state as a whole, which changes.
    return [...(old ?? []), isGroup(item) ? { ...item } : (item ?? null)].slice(-keep)
  }
  return assignAll(frame, [{ ...to, value }])
}
