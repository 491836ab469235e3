import { format, GROUP, isGroup, isNil, kindOf, parseJSON, sortedKeys } from '../../lang/value.js'
import { characters, withoutPrefix } from '../js/lib/strings.js'
import { messages } from '../js/tables.js'
import { needKind, textFor } from './helpers.js'

/** @type {(value: Value) => number} */
export function len(value) {
  if (typeof value === 'string' || isNil(value)) return characters(value ?? '').length
  if (Array.isArray(value) || isGroup(value)) return (Array.isArray(value) ? value : sortedKeys(value)).length
  throw new Error(messages.LenNeedsText(kindOf(value)))
}

/** @type {(value: Value) => Promise<string>} */
export async function hash(value) {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(format(value)))
  return Array.from(new Uint8Array(digest, 0, 6), (byte) => byte.toString(16).padStart(2, '0')).join('')
}

/** @type {(value: Value) => string} */
export const string = (value) => format(value)

/** @type {(text: Value) => Value} */
export const json = (text) => parseJSON(withoutPrefix(textFor('json', text), '\uFEFF'))

/** @type {(name: string, group: Value) => string[]} */
function namesFor(name, group) {
  needKind(name, GROUP, group)
  return isGroup(group) ? sortedKeys(group) : []
}

/** @type {(group: Value) => string[]} */
export const keys = (group) => namesFor('keys', group)

/** @type {(group: Value) => Value[]} */
export const values = (group) => namesFor('values', group).map((name) => group[name])

/** @type {(group: Value) => Value[]} */
export const toPairs = (group) => namesFor('toPairs', group).map((name) => [name, group[name]])
