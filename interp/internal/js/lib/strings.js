// What Go's packages strings and utf8 do, where JavaScript's own methods differ.

const SPACE = /[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/
const NOT_ASCII = /[^\0-\x7f]/

/** @type {(char: string) => boolean} */
export const isSpace = (char) => SPACE.test(char)

/** @type {(text: string) => string[]} */
export const splitAtSpaces = (text) => text.split(SPACE).filter(Boolean)

/** @type {(text: string, isCut?: (char: string) => boolean) => string} */
export function trimEnd(text, isCut = isSpace) {
  let end = text.length
  while (end > 0 && isCut(text.charAt(end - 1))) end--
  return text.slice(0, end)
}

/** @type {(text: string, isCut?: (char: string) => boolean) => string} */
export function trimStart(text, isCut = isSpace) {
  let start = 0
  while (start < text.length && isCut(text.charAt(start))) start++
  return text.slice(start)
}

/** @type {(text: string) => string} */
export const trimSpace = (text) => trimEnd(trimStart(text))

/** @type {(chars: string) => (char: string) => boolean} */
export const among = (chars) => (char) => chars.includes(char)

/** @type {(text: string, prefix: string) => string} */
export const withoutPrefix = (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)

/** @type {(text: string, suffix: string) => string} */
export const withoutSuffix = (text, suffix) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)

/**
 * Gives what stands before the first separator, and what after it if there is one.
 * @type {(text: string, separator: string) => [string, string?]}
 */
export function cut(text, separator) {
  const at = text.indexOf(separator)
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + separator.length)]
}

/** @type {(text: string) => string} */
export function toLower(text) {
  // Go changes one character at a time, and never into two.
  return NOT_ASCII.test(text) ? text.replaceAll('İ', 'i').replaceAll('Σ', 'σ').toLowerCase() : text.toLowerCase()
}

/** @type {(text: string) => string} */
export function toUpper(text) {
  if (!NOT_ASCII.test(text)) return text.toUpperCase()
  return text.replace(/\p{Changes_When_Uppercased}/gu, (char) =>
    char.toUpperCase().length > char.length ? char : char.toUpperCase(),
  )
}

/** @type {(text: string) => number} */
export const byteLength = (text) => (NOT_ASCII.test(text) ? new TextEncoder().encode(text).length : text.length)

/**
 * Keeps at most so many bytes, and no half of a character.
 * @type {(text: string, limit: number) => string}
 */
export function firstBytes(text, limit) {
  if (text.length * 3 <= limit) return text
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(limit, 0))).read)
}

/**
 * Gives something with the length and slice of a text's characters.
 * @type {(text: string) => string | string[]}
 */
export const characters = (text) => (/[\ud800-\udbff]/.test(text) ? [...text] : text)

/**
 * Orders by characters, where < goes by UTF-16 units.
 * @type {(a: string, b: string) => number}
 */
export function compareText(a, b) {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1)
}

/**
 * Undoes escapes such as %20, unless one is wrong.
 * @type {(text: string) => string}
 */
export function unescapePath(text) {
  if (!text.includes('%') || /%(?![\da-f]{2})/i.test(text)) return text
  const bytesOf = (/** @type {string} */ part, /** @type {number} */ i) =>
    i % 2 ? [parseInt(part, 16)] : [...new TextEncoder().encode(part)]
  return new TextDecoder().decode(Uint8Array.from(text.split(/%(..)/).flatMap(bytesOf)))
}

/** @type {(text: string) => string} */
export const quotedForRegex = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
