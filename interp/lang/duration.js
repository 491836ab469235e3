import { readFloat } from '../internal/js/lib/numbers.js'
import { splitAtSpaces, toLower } from '../internal/js/lib/strings.js'
import { DURATION_UNITS, messages } from '../internal/js/tables.js'
import { fieldOf } from './value.js'

const DAY = 86_400_000

/**
 * Reads a length of time such as "1m30s" or "2 minutes", and gives its milliseconds.
 * @type {(text: string) => number}
 */
export function asDuration(text) {
  let rest = toLower(splitAtSpaces(text).join(' '))
  const bare = readFloat(rest) ?? -1
  if (bare === 0) return 0
  if (bare > 0) throw new Error(messages.NeedsUnit(rest))
  let total = 0
  do {
    const [part = '', amount, name = ''] = /^(\d+(?:\.\d+)?|\.\d+) ?([a-z]*) ?/.exec(rest) ?? []
    const unit = fieldOf(DURATION_UNITS, name) ?? fieldOf(DURATION_UNITS, name.replace(/s$/, ''))
    if (!unit) throw new Error(messages.NoDuration(text))
    total += Number(amount) * unit
    rest = rest.slice(part.length)
  } while (rest)
  if (total > 24 * DAY) throw new Error(messages.DurationTooLong(text))
  return Math.round(total)
}

/**
 * Writes milliseconds in their two largest units, as in "1m 5s".
 * @type {(millis: number) => string}
 */
export function formatDuration(millis) {
  if (millis < 0) return `-${formatDuration(-millis)}`
  if (millis > 0 && millis < 1000) return `${Math.floor(millis)}ms`
  const seconds = Math.round(millis / 1000)
  const units = [DAY / 1000, 3600, 60, 1]
  const i = units.findIndex((unit) => seconds >= unit || unit === 1)
  const [unit = 1, smaller = 1] = units.slice(i)
  const rest = Math.floor((seconds % unit) / smaller)
  return `${Math.floor(seconds / unit)}${'dhms'[i]}${rest > 0 ? ` ${rest}${'dhms'[i + 1]}` : ''}`
}
