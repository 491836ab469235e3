import { compareText } from '../internal/js/lib/strings.js'

/** A value that is an object only to JavaScript, such as a time. It shows itself with toString. */
export class Scalar {}

/** A fraction that happens to be whole, such as 6 / 3. Any other whole number is an int, and past 2^53 a bigint. */
export class Whole extends Scalar {
  /** @param {number} n */
  constructor(n) {
    super()
    this.n = n
  }

  valueOf() {
    return this.n
  }
}

/** It stands for none, in a count or a length of time. */
export const UNLIMITED = -1

export const TEXT = 'text'
export const NUMBER = 'a number'
export const LIST = 'a list'
export const GROUP = 'a group of fields'

/** @type {(value: Value) => value is null | undefined} */
export const isNil = (value) => value === null || value === undefined

/** @type {(value: Value) => boolean} */
export const isNumber = (value) => typeof value === 'number' || typeof value === 'bigint' || value instanceof Whole

/** @type {(value: Value) => boolean} */
export const isInt = (value) => typeof value === 'bigint' || (Number.isInteger(value) && Math.abs(value) < 2 ** 63)

/** @type {(value: Value) => boolean} */
export const isGroup = (value) =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Scalar)

/** @type {(value: Value) => string} */
export function kindOf(value) {
  if (isNil(value)) return 'nil'
  if (typeof value === 'string') return TEXT
  if (typeof value === 'boolean') return 'true or false'
  return isNumber(value) ? NUMBER : Array.isArray(value) ? LIST : isGroup(value) ? GROUP : 'a value'
}

/** @type {(group: Fields) => string[]} */
export const sortedKeys = (group) =>
  Object.keys(group)
    .filter((key) => group[key] !== undefined)
    .sort(compareText)

/** @type {(group: Value, key: string) => Value} */
export const fieldOf = (group, key) => (isGroup(group) && Object.hasOwn(group, key) ? group[key] : undefined)

/**
 * Copies a list or group, converting each of its parts. Any other value stays as it is.
 * @type {(value: Value, convert: (part: Value) => Value) => Value}
 */
export function mapParts(value, convert) {
  if (Array.isArray(value)) return value.map((item) => convert(item))
  return isGroup(value) ? Object.fromEntries(sortedKeys(value).map((key) => [key, convert(value[key])])) : value
}

/**
 * Writes a value as a person would: nil as nothing, numbers without exponents, lists with commas, and groups as JSON.
 * @type {(value: Value) => string}
 */
export function format(value) {
  if (typeof value === 'string' || isNil(value)) return value ?? ''
  if (Array.isArray(value)) return value.map(format).join(', ')
  if (isGroup(value)) return asJSON(value)
  return isNumber(value) && !isInt(value) ? formatFraction(Number(value)) : String(value)
}

/**
 * Fifteen digits hide the error in sums such as 0.1 + 0.2.
 * @type {(n: number) => string}
 */
function formatFraction(n) {
  if (!Number.isFinite(n)) return n > 0 ? '+Inf' : n < 0 ? '-Inf' : 'NaN'
  // Go rounds a half to the even digit.
  const [, even, power] = /^(\d\.\d{13}[02468])50*(e.*)/.exec(Math.abs(n).toExponential(99)) ?? []
  const rounded = Number(even ? even + power : Math.abs(n).toPrecision(15))
  if (rounded === Infinity) return formatFraction(n * Infinity)
  const [mantissa = '', exponent] = rounded.toExponential().split('e')
  const digits = mantissa.replace('.', '')
  const point = Number(exponent) + 1
  const text =
    point <= 0 ? `0.${'0'.repeat(-point)}${digits}` : `${digits.padEnd(point, '0').slice(0, point)}.${digits.slice(point)}`
  return (1 / n < 0 ? '-' : '') + text.replace(/\.$/, '')
}

/**
 * Writes a value for a program or a service: a list or a group as JSON, all else as text.
 * @type {(value: Value) => string}
 */
export const payload = (value) => (Array.isArray(value) ? asJSON(value) : format(value))

/**
 * Writes a value compactly, with sorted keys. Unless it is to be exact, it has no nil fields, and fractions are rounded.
 * @type {(value: Value, isExact?: boolean) => string}
 */
export function asJSON(value, isExact = false) {
  if (isNil(value) || (typeof value === 'number' && !Number.isFinite(value))) return 'null'
  if (isNumber(value) || typeof value === 'boolean') return isExact ? String(value.valueOf()) : format(value)
  if (Array.isArray(value)) return `[${value.map((item) => asJSON(item, isExact))}]`
  if (!isGroup(value)) return JSON.stringify(String(value)).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')
  const members = sortedKeys(value).map((key) => [asJSON(key), asJSON(value[key], isExact)])
  return `{${members.filter(([, text]) => isExact || text !== 'null').map((member) => member.join(':'))}}`
}

/**
 * Decodes JSON, with long whole numbers exact. It gives nil for what is none.
 * @type {(text: string) => Value}
 */
export function parseJSON(text) {
  try {
    const value = JSON.parse(text)
    if (!/\d{16}|-0|\d[eE]/.test(text)) return value
    // Each number is read again, from its own digits.
    let inString = false
    const digits = /** @type {string[]} */ ([])
    const numbered = text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
      if (token === '"') inString = !inString
      return inString || token === '"' ? token : String(digits.push(token) - 1)
    })
    return JSON.parse(numbered, (_, part) => (typeof part === 'number' ? numberOf(String(digits[part])) : part))
  } catch {
    return null
  }
}

/** @type {(digits: string) => Value} */
function numberOf(digits) {
  const n = Number(digits)
  if (Math.abs(n) < 2 ** 53) return n + 0
  if (/^-?\d+$/.test(digits) && BigInt.asIntN(64, BigInt(digits)) === BigInt(digits)) return BigInt(digits)
  return Math.abs(n) === 2 ** 53 ? BigInt(n) : fraction(n)
}

/** @type {(n: number) => number | Whole} */
export const fraction = (n) => (Number.isInteger(n) ? new Whole(n) : n)

/**
 * Gives a whole number as an int, and any other as a fraction.
 * @type {(n: number) => Value}
 */
export const normalized = (n) => (Math.abs(n) < 2 ** 53 ? n + 0 : Math.abs(n) === 2 ** 53 ? BigInt(n) : fraction(n))

/**
 * Gives the place in a list for which a key stands, or -1.
 * @type {(items: Value[], key: Value) => number}
 */
export function indexIn(items, key) {
  const index = isNumber(key) ? Number(key) + (key < 0 ? items.length : 0) : -1
  return Number.isInteger(index) && index >= 0 && index < items.length ? index + 0 : -1
}
