import { isNil, isNumber, kindOf, LIST } from '../../lang/value.js'
import { limits, messages } from '../js/tables.js'
import { numberFor, wholeWithin } from './func_text.js'
import { needKind } from './helpers.js'

/** @type {(percent: Value, size: Value) => string} */
export function bar(percent, size) {
  const share = numberFor('bar', percent)
  const width = wholeWithin(numberFor('bar', size), 0, limits.Widest)
  return '█'.repeat(wholeWithin((share * width) / 100, 0, width)).padEnd(width, '░')
}

/**
 * Reads a list of numbers, in which what is absent or negative counts as 0.
 * @type {(name: string, list: Value) => number[]}
 */
function amountsFor(name, list) {
  needKind(name, LIST, list)
  return (Array.isArray(list) ? list : []).map((item) => {
    if (!isNumber(item) && !isNil(item)) throw new Error(messages.NeedsNumbers(name, kindOf(item)))
    return Math.min(Math.max(numberFor(name, item), 0), 3.4028234663852886e38)
  })
}

/** @type {(list: Value, most?: Value) => string} */
export function sparkline(list, most) {
  const given = numberFor('sparkline', most)
  const amounts = amountsFor('sparkline', list)
  const top = given > 0 ? given : amounts.reduce((a, b) => Math.max(a, b), 0)
  return amounts.map((amount) => '▁▂▃▄▅▆▇█'[wholeWithin((amount / top) * 7, 0, 7)]).join('')
}

/**
 * Rounds where each part ends, not its length, so that the errors do not add up.
 * @type {(list: Value, whole: Value, size: Value) => number[]}
 */
export function cells(list, whole, size) {
  const parts = amountsFor('cells', list)
  const sum = parts.reduce((a, b) => a + b, 0)
  const total = Math.max(numberFor('cells', whole), sum)
  const width = wholeWithin(numberFor('cells', size), 0, limits.Widest)
  let reached = 0
  let filled = 0
  return parts.map((part) => {
    const start = filled
    filled = wholeWithin(((reached += part) / total) * width, 0, width)
    return filled - start
  })
}
