import { format, fraction, isNil, isNumber, NUMBER, TEXT } from '../../lang/value.js'
import { roundHalfAway } from '../js/lib/numbers.js'
import { graphemes } from '../js/lib/width.js'
import { kindsOfSecrets, withoutSecrets } from '../../../internal/text/secrets/secrets.js'
import { limits } from '../js/tables.js'
import { spend } from './budget.js'
import { needKind, textFor } from './helpers.js'

/**
 * What is absent or not a number, as 0/0, counts as 0.
 * @type {(name: string, arg: Value) => number}
 */
export function numberFor(name, arg) {
  needKind(name, NUMBER, arg)
  return isNumber(arg) && !Number.isNaN(arg) ? Number(arg) : 0
}

/** @type {(n: number, least: number, most: number) => number} */
export const wholeWithin = (n, least, most) => roundHalfAway(Math.min(Math.max(n || 0, least), most)) + 0

/** @type {(n: number) => string} */
const signOf = (n) => (n < 0 ? '-' : '')

/** @type {(value: Value) => string} */
export function compact(value) {
  const n = numberFor('compact', value)
  const size = Math.round(Math.abs(n))
  const [amount, unit] =
    size >= 999_500 ? [Math.round(size / 1e5) / 10, 'M'] : size >= 1000 ? [Math.round(size / 1e3), 'k'] : [size, '']
  return isNil(value) ? '' : signOf(roundHalfAway(n)) + format(fraction(amount)) + unit
}

/** @type {(value: Value) => string} */
export function money(value) {
  const usd = numberFor('money', value)
  const size = Math.abs(usd)
  const parts = Math.round(size * 1e4)
  if (parts > 0 && parts < 100) return `${signOf(usd)}$${parts / 1e4}`
  // Go rounds a half to the even digit.
  const digits =
    size === Infinity
      ? '+Inf'
      : size >= 1e21
        ? `${BigInt(size)}.00`
        : (/^(.*\.\d[02468])50*$/.exec(size.toFixed(99))?.[1] ?? size.toFixed(2))
  return isNil(value) ? '' : `${signOf(roundHalfAway(usd * 100))}$${digits}`
}

/** @type {(value: Value, word: Value, words?: Value) => string} */
export function plural(value, word, words) {
  const n = numberFor('plural', value)
  const singular = format(word)
  needKind('plural', TEXT, word, words)
  const regular = /(?:[sxz]|[cs]h)$/.test(singular) ? `${singular}es` : `${singular.replace(/([^aeiou])y$/, '$1ie')}s`
  return `${format(fraction(n))} ${n === 1 ? singular : format(words ?? regular)}`
}

/** @type {(value: Value, n: Value) => string} */
export function truncate(value, n) {
  const text = format(value)
  const columns = wholeWithin(numberFor('truncate', n), 0, 2 ** 31)
  let fitting = 0
  let used = 0
  for (const [char, width] of graphemes(text)) {
    used += Math.max(width, 1)
    if (used > columns) return columns === 0 ? '' : `${text.slice(0, fitting)}…`
    if (used < columns) fitting += char.length
  }
  return text
}

/** @type {(value: Value, n: Value) => string} */
export function pad(value, n) {
  const text = format(value)
  const columns = wholeWithin(numberFor('pad', n), -limits.Widest, limits.Widest)
  spend(text.length / 2)
  let room = Math.abs(columns)
  for (const [, width] of graphemes(text)) if ((room -= width) <= 0) return text
  return columns < 0 ? ' '.repeat(room) + text : text + ' '.repeat(room)
}

/** @type {(text: Value) => string[]} */
export const secrets = (text) => kindsOfSecrets(textFor('secrets', text))

/** @type {(text: Value) => string} */
export const redact = (text) => withoutSecrets(textFor('redact', text))
