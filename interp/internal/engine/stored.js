import { asJSON, format, isGroup, isInt, mapParts, parseJSON, Scalar, sortedKeys, Whole } from '../../lang/value.js'
import { Duration, MILLISECOND, readRFC3339, Time } from '../js/lib/time.js'

/** A time or a length of time is stored as a group with just one of these keys. $pair holds a group that would look like one. */
const TAGS = ['$time', '$ms', '$pair']

/**
 * Writes a value so that decodeValue gives it back.
 * @type {(value: Value) => string}
 */
export const encodeValue = (value) => asJSON(tagged(value), true)

/** @type {(text: string) => Value} */
export const decodeValue = (text) => untagged(parseJSON(text))

/** @type {(value: Value) => string} */
function onlyKeyOf(value) {
  const keys = isGroup(value) ? sortedKeys(value) : []
  return keys.length === 1 ? String(keys[0]) : ''
}

/** @type {(value: Value) => Value} */
function tagged(value) {
  if (typeof value !== 'object' || value instanceof Whole) return value
  if (value instanceof Time) return { $time: value.toString(true) }
  if (value instanceof Duration) return { $ms: Number(value.nanos / MILLISECOND) }
  const key = onlyKeyOf(value)
  if (TAGS.includes(key)) return { $pair: [key, tagged(value[key])] }
  return value instanceof Scalar ? format(value) : mapParts(value, tagged)
}

/** @type {(value: Value) => Value} */
function untagged(value) {
  if (typeof value !== 'object') return value
  const key = onlyKeyOf(value)
  if (key === '$pair' && Array.isArray(value.$pair) && value.$pair.length === 2)
    return { [format(value.$pair[0])]: untagged(value.$pair[1]) }
  if (key === '$ms' && isInt(value.$ms)) return new Duration(BigInt(value.$ms) * MILLISECOND)
  return (key === '$time' && readRFC3339(format(value.$time))) || mapParts(value, untagged)
}
