import { format, kindOf, TEXT } from '../../lang/value.js'
import { Regex } from '../js/lib/regexp.js'
import { limits, messages } from '../js/tables.js'
import { spend } from './budget.js'
import { cached } from './cache.js'
import { needKind, textFor } from './helpers.js'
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

/** @param {string} text @param {string} pattern */
function* eachMatch(text, pattern) {
  if (!matches(text, pattern)) return
  const regex = cached(compileRegex, pattern)
  for (let at = 0, done = -1, found; at <= text.length && (found = regex.find(text, at, payForSearch)); done = found.end) {
    // An empty match right after another is none.
    if (found.end > done) yield found
    at = Math.max(found.end, at + (Number(text.codePointAt(at)) > 0xffff ? 2 : 1))
  }
}

/** @type {(text: Value, pattern: Value) => string | null} */
export function capture(text, pattern) {
  const [found] = eachMatch(textFor('capture', text), textFor('capture', pattern))
  return found?.text ?? null
}

/** @type {(given: Value, pattern: Value, replacement: Value) => string} */
export function replacePattern(given, pattern, replacement) {
  needKind('replacePattern', TEXT, given, pattern, replacement)
  const text = format(given)
  let out = ''
  let done = 0
  for (const { start, end } of eachMatch(text, format(pattern))) {
    out = withinLimit(out + text.slice(done, start) + format(replacement))
    done = end
  }
  return out + text.slice(done)
}

/** @type {(text: Value, pattern: Value) => string[]} */
export function captureAll(text, pattern) {
  const all = []
  for (const found of eachMatch(textFor('captureAll', text), textFor('captureAll', pattern))) {
    if (all.length === limits.MaxCaptures) throw new Error(messages.TooManyCaptures(limits.MaxCaptures))
    all.push(found.text)
  }
  return all
}
