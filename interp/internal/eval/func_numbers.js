import { scaleOf } from '../../spec/scale.js'
import { fraction, GROUP, isNil, isNumber, kindOf } from '../../lang/value.js'
import { roundHalfAway } from '../js/lib/numbers.js'
import { messages } from '../js/tables.js'
import { numberFor, wholeWithin } from './func_text.js'
import { needKind } from './helpers.js'

/** @type {(value: Value, places: Value) => Value} */
export function roundTo(value, places) {
  const n = numberFor('round', value)
  const factor = Number(`1e${wholeWithin(numberFor('round', places), 0, 15)}`)
  return fraction(Math.abs(n) >= 1e15 ? n : roundHalfAway(n * factor) / factor)
}

/** @type {(value: Value, thresholds: Value) => Value} */
export function scale(value, thresholds) {
  const n = numberFor('scale', value)
  needKind('scale', GROUP, thresholds)
  return scaleOf(n, 100, thresholds ?? {})
}

const dice = { state: 0 }

/** Rolls by the algorithm Mulberry32, started from the clock. */
function rollDice() {
  const state = (dice.state = ((dice.state || Date.now()) + 0x6d2b79f5) >>> 0)
  let n = Math.imul(state ^ (state >>> 15), state | 1)
  n ^= n + Math.imul(n ^ (n >>> 7), n | 61)
  return ((n ^ (n >>> 14)) >>> 0) / 2 ** 32
}

/** @type {(...args: Value[]) => Value} */
export function random(...args) {
  const [among] = args
  const chance = rollDice()
  if (args.length === 0) return fraction(chance)
  if (isNumber(among)) return Math.floor(chance * wholeWithin(numberFor('random', among), 0, 2 ** 31 - 1))
  if (!Array.isArray(among) && !isNil(among)) throw new Error(messages.RandomNeedsNumber(kindOf(among)))
  return among?.[Math.floor(chance * among.length)] ?? null
}
