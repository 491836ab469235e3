import { byteLength } from '../../interp/internal/js/lib/strings.js'
import { COMMON_COLORS, PLAIN_COLORS, THEME_COLORS } from '../../interp/internal/js/tables.js'
import { fieldOf } from '../../interp/lang/value.js'
import { plainText } from '../text/prose/plain.js'
import { clip, inQuotes, orList } from '../text/prose/prose.js'
import { asSwitch } from './forms.js'

/** @typedef {(text: string) => Partial<ViewNode>} Style Each is named after a key of a part. */

/** @type {Style} */
export const textStyle = (text) => ({ text })

/** @type {Style} */
export const labelStyle = (text) => ({ text })

/** @type {Style} */
export const boldStyle = (text) => ({ bold: asSwitch(text) })

/** @type {Style} */
export const dimStyle = (text) => ({ dim: asSwitch(text) })

/** @type {Style} */
export const wrapStyle = (text) => ({
  wrap: switchOr(text, 'wrap', 'truncate-end', ['truncate', 'truncate-start', 'truncate-middle']),
})

/** @type {Style} */
export const borderStyle = (text) => ({ border: switchOr(text, 'round', '', ['single', 'double', 'bold']) })

/** @type {Style} */
export function gapStyle(text) {
  if (!/^(?:\+?\d+|-0+)$/.test(text) || Number(text) > 20) throw new Error(`${inQuotes(text)} is not a whole number from 0 to 20`)
  return { gap: Number(text) }
}

/** @type {Style} */
export function keyStyle(text) {
  if (!/^[a-z\d]?$/i.test(text)) throw new Error(`${inQuotes(text)} is not one letter or digit`)
  return { key: text.toLowerCase() }
}

/** @type {Style} */
export function urlStyle(url) {
  if (/^(?:https?:\/\/|mailto:)[^ \t\n]+$/i.test(url) && byteLength(url) <= 2048 && plainText(url) === url) return { url }
  throw new Error(`${inQuotes(clip(url, 80))} is no web address; one starts with https://`)
}

/** @type {Style} */
export function colorStyle(text) {
  const known = [...PLAIN_COLORS, ...THEME_COLORS].find((name) => name.toLowerCase() === text.toLowerCase())
  const color = fieldOf(COMMON_COLORS, text.toLowerCase()) ?? known ?? text
  if (known || color !== text || /^(?:#(?:[\dA-Fa-f]{3}){1,2}|[a-z]+(?:Bright|_[A-Z_]+)|)$/.test(color)) return { color }
  throw new Error(`there is no colour ${inQuotes(clip(text, 40))}; use ${PLAIN_COLORS.join(', ')}, or one such as "#ff8800"`)
}

/** @type {(text: string, on: string, off: string, others: string[]) => string} */
function switchOr(text, on, off, others) {
  if ([on, off, ...others].includes(text) && text !== '') return text
  try {
    return asSwitch(text) ? on : off
  } catch {
    throw new Error(`${inQuotes(text)} is not true, false, ${orList(others)}`)
  }
}
