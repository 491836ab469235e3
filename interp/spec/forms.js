import { trimSpace } from '../internal/js/lib/strings.js'
import { messages } from '../internal/js/tables.js'

/** @type {(text: string) => boolean} */
export function asSwitch(text) {
  const word = trimSpace(text).toLowerCase()
  if (!['true', 'yes', 'on', 'false', 'no', 'off', ''].includes(word)) throw new Error(messages.NoSwitch(text))
  return word === 'true' || word === 'yes' || word === 'on'
}

/** @type {(text: string) => number} */
export function asCount(text) {
  if (!/^\+?0*[1-9]\d{0,17}$/.test(trimSpace(text))) throw new Error(messages.NoCount(text))
  return Number(trimSpace(text))
}

/** @type {(text: string) => number} */
export function asSize(text) {
  const units = new Map(Object.entries({ '': 1, b: 1, bytes: 1, kb: 1e3, kib: 1 << 10, mb: 1e6, mib: 1 << 20 }))
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(trimSpace(text).toLowerCase()) ?? []
  const bytes = Number(amount) * (units.get(unit) ?? 0)
  if (bytes >= 1 && bytes < 2 ** 31) return Math.floor(bytes)
  throw new Error(messages.NoSize(text))
}
