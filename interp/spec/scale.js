import { messages } from '../internal/js/tables.js'
import { sortedKeys } from '../lang/value.js'
import { clip } from '../../internal/text/prose/prose.js'

/**
 * Gives the value of the highest threshold that n has reached. One such as 70% is that share of whole.
 * @type {(n: number, whole: number, thresholds: Fields) => Value}
 */
export function scaleOf(n, whole, thresholds) {
  let highest = -Infinity
  let value = null
  for (const key of sortedKeys(thresholds)) {
    const [, amount, percent] = /^(-?\d+(?:\.\d+)?)(%?)$/.exec(key) ?? []
    if (!amount) throw new Error(messages.NoThreshold(clip(key, 40)))
    const from = percent ? (Number(amount) * whole) / 100 : Number(amount)
    if (n >= from && from >= highest) [highest, value] = [from, thresholds[key]]
  }
  return value
}
