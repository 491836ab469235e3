import { asSwitch } from '../../spec/forms.js'
import { format, normalized } from '../../lang/value.js'
import { readFloat } from '../js/lib/numbers.js'
import { isSpace, trimSpace } from '../js/lib/strings.js'
import { messages } from '../js/tables.js'

/** @typedef {(setting: Value) => Value} OptionReader Each is named after a type of option. */

/** @type {OptionReader} */
export const textOption = (setting) => format(setting)

/** @type {OptionReader} */
export const switchOption = (setting) => asSwitch(format(setting))

/** @type {OptionReader} */
export function numberOption(setting) {
  const n = readFloat(format(setting)) ?? NaN
  if (Number.isFinite(n) || format(setting) === '') return format(setting) === '' ? null : normalized(n)
  throw new Error(messages.NotANumber(format(setting)))
}

/**
 * Claude Code's own form stores a list as text with commas. One in a glob's {a,b} does not count.
 * @type {OptionReader}
 */
export function listOption(setting) {
  if (Array.isArray(setting)) return setting
  return format(setting)
    .replace(/\{[^{}]*\}|,/g, (token) => (token === ',' ? '\0' : token))
    .split('\0')
    .map(trimSpace)
    .filter(Boolean)
}

/**
 * Adds the items of a setting to those of a default. An item !x takes the default x out.
 * @type {(defaults: Value, setting: Value) => Value[]}
 */
export function extendedList(defaults, setting) {
  const base = listOption(defaults)
  let list = base
  for (const text of listOption(setting).map(format)) {
    if (text[0] === '!' && base.includes(text.slice(1))) list = list.filter((/** @type {string} */ old) => old !== text.slice(1))
    // Among globs the last one decides, so one with ! goes to the end even if the default has it too.
    else if (text[0] === '!' || !list.includes(text)) list = [...list.filter((/** @type {string} */ old) => old !== text), text]
  }
  return list
}

/**
 * Quotes group. A backslash escapes only a space, a quote or a semicolon, which leaves Windows paths whole.
 * @type {OptionReader}
 */
export function commandOption(setting) {
  const chars = [...format(setting)]
  /** @type {string[]} */
  const words = []
  let word = /** @type {string | undefined} */ (undefined)
  let quote = ''
  for (let i = 0; i < chars.length; i++) {
    const char = chars[i] ?? ''
    const next = chars[i + 1] ?? '\0'
    if (char === '\\' && (quote ? quote === '"' && next === '"' : ' \n"\';'.includes(next))) {
      if (chars[++i] !== '\n') word = (word ?? '') + next
    } else if (quote ? char === quote : char === '"' || char === "'") {
      quote = quote ? '' : char
      word ??= ''
    } else if (quote || !isSpace(char)) {
      word = (word ?? '') + char
    } else if (word !== undefined) {
      words.push(word)
      word = undefined
    }
  }
  if (quote) throw new Error(messages.UnclosedQuote)
  return word === undefined ? words : [...words, word]
}
