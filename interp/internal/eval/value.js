import { format, UNLIMITED } from '../../lang/value.js'
import { trimSpace } from '../js/lib/strings.js'
import { onLine } from './eval.js'

/**
 * Reads what is filled into a key, in its form.
 * @type {(line: number, key: string, read: (text: string, value: Value) => Value, value: Value, allowsNone?: boolean) => Value}
 */
export function readKey(line, key, read, value, allowsNone) {
  if (allowsNone && trimSpace(format(value)).toLowerCase() === 'none') return UNLIMITED
  return onLine(line, () => {
    try {
      return read(format(value), value)
    } catch (error) {
      throw new Error(`${key}: ${Object(error).message}`)
    }
  })
}

/** @type {(millis: number, least: number, key: string) => number} */
export function atLeast(millis, least, key) {
  if (millis < least) throw new Error(`${key} must be at least ${least}ms`)
  return millis
}

/**
 * Outside quotes, a list gives a program one argument for each item.
 * @type {(value: Value) => string[]}
 */
export const argumentsOf = (value) => (Array.isArray(value) ? value : [value]).map(format)
