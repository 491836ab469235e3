import { trimSpace } from '../internal/js/lib/strings.js'
import { inQuotes } from '../../internal/text/prose/prose.js'

/** @type {(text: string) => boolean} */
export function asSwitch(text) {
  const word = trimSpace(text).toLowerCase()
  if (!['true', 'yes', 'on', 'false', 'no', 'off', ''].includes(word))
    throw new Error(`${inQuotes(text)} is neither true nor false`)
  return word === 'true' || word === 'yes' || word === 'on'
}

/** @type {(text: string) => number} */
export function asCount(text) {
  if (!/^\+?0*[1-9]\d{0,17}$/.test(trimSpace(text))) throw new Error(`${inQuotes(text)} is not a whole number from 1 up`)
  return Number(trimSpace(text))
}

/** @type {(text: string) => number} */
export function asSize(text) {
  const units = new Map(Object.entries({ '': 1, b: 1, bytes: 1, kb: 1e3, kib: 1 << 10, mb: 1e6, mib: 1 << 20 }))
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(trimSpace(text).toLowerCase()) ?? []
  const bytes = Number(amount) * (units.get(unit) ?? 0)
  if (bytes >= 1 && bytes < 2 ** 31) return Math.floor(bytes)
  throw new Error(`${inQuotes(text)} is not a size; write it like 64 KiB or 2 MiB`)
}
