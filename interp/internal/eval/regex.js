import { format, kindOf, TEXT } from '../../lang/value.js'
import { Regex } from '../js/lib/regexp.js'
import { limits, messages } from '../js/tables.js'
import { spend } from './budget.js'
import { cached } from './cache.js'
import { needKind } from './helpers.js'
import { withinLimit } from './template.js'

/** @type {(pattern: string) => Regex} */
const compileRegex = (pattern) => new Regex(pattern)

/** @type {(states: number) => void} */
const payForSearch = (states) => spend(Math.ceil(states / 4))

/** @type {(text: Value, pattern: Value) => boolean} */
export function matches(text, pattern) {
  for (const side of [text, pattern]) if (typeof side !== 'string') throw new Error(messages.MatchesNeedsText(kindOf(side)))
  spend(text.length / 16)
  return cached(compileRegex, pattern).test(text, payForSearch)
}

/** @type {(text: Value, pattern: Value) => string | null} */
export function capture(text, pattern) {
  needKind('capture', TEXT, text, pattern)
  return matches(format(text), format(pattern))
    ? (cached(compileRegex, format(pattern)).find(format(text), 0, payForSearch)?.text ?? null)
    : null
}

/** @type {(given: Value, pattern: Value, replacement: Value) => string} */
export function replacePattern(given, pattern, replacement) {
  needKind('replacePattern', TEXT, given, pattern, replacement)
  const text = format(given)
  const regex = cached(compileRegex, format(pattern))
  let out = ''
  let done = 0
  for (
    let at = matches(text, format(pattern)) ? 0 : Infinity, found;
    at <= text.length && (found = regex.find(text, at, payForSearch));
  ) {
    // An empty match right after another is none.
    out = withinLimit(out + text.slice(done, found.start) + (found.end > done || found.start === 0 ? format(replacement) : ''))
    done = found.end
    at = Math.max(found.end, at + (Number(text.codePointAt(at)) > 0xffff ? 2 : 1))
  }
  return out + text.slice(done)
}

/** @type {(given: Value, pattern: Value) => string[]} */
export function captureAll(given, pattern) {
  needKind('captureAll', TEXT, given, pattern)
  const text = format(given)
  const regex = cached(compileRegex, format(pattern))
  const all = []
  let at = matches(text, format(pattern)) ? 0 : Infinity
  for (let done = -1, found; at <= text.length && (found = regex.find(text, at, payForSearch)); done = found.end) {
    // An empty match right after another is none.
    if (found.end > done && all.push(found.text) > limits.MaxCaptures)
      throw new Error(messages.TooManyCaptures(limits.MaxCaptures))
    at = Math.max(found.end, at + (Number(text.codePointAt(at)) > 0xffff ? 2 : 1))
  }
  return all
}
