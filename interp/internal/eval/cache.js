import { format } from '../../lang/value.js'
import { compileItems } from '../filter/filter.js'

/** @type {Map<unknown, Map<string, Value>>} */
const compiledBy = new Map()

/** @type {<T>(compile: (text: string) => T, text: string) => T} */
export function cached(compile, text) {
  const kept = compiledBy.get(compile) ?? new Map()
  if (kept.size >= 5000) kept.clear()
  if (!kept.has(text)) compiledBy.set(compile, kept.set(text, compile(text)))
  return kept.get(text)
}

/**
 * Compiles a text, or those of a list that are not empty. what names one of them.
 * @type {<T>(value: Value, what: string, compile: (text: string) => T) => T[]}
 */
export function compileEach(value, what, compile) {
  const texts = (Array.isArray(value) ? value : [value]).map(format).filter(Boolean)
  return compileItems(texts, what, (text) => cached(compile, text))
}
