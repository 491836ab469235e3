import { assignAll } from '../interp/internal/engine/assign.js'
import { wrapInt } from '../interp/internal/js/lib/numbers.js'
import { messages } from '../interp/internal/js/tables.js'
import { fraction, isInt, isNil, isNumber, kindOf } from '../interp/lang/value.js'

/** @type {Action} */
export function countAction({ place }, frame) {
  const value = (/** @type {Value} */ old) => {
    if (!isNumber(old) && !isNil(old)) throw new Error(messages.CannotBeCounted(place.text, kindOf(old)))
    return isInt(old ?? 0) ? wrapInt(BigInt(old ?? 0) + 1n) : fraction(old + 1)
  }
  return assignAll(frame, [{ ...place, value }])
}
