// The functions of expr that make times, lengths of time and zones.

import { inQuotes } from '../../../../internal/text/prose/prose.js'
import { Scalar } from '../../../lang/value.js'
import { parseTime } from './layout.js'
import { asText } from './operators.js'
import { Duration, fixedZone, zoneAt } from './time.js'

/** @import { Zone } from './time.js' */

export class Location extends Scalar {
  static title = 'Location'

  /** @param {string} name @param {Zone} zone */
  constructor(name, zone) {
    super()
    this.name = name
    this.zone = Object.assign((/** @type {number} */ millis) => zone(millis), { title: name })
  }

  toString() {
    return this.name
  }

  inJSON() {
    return '{}'
  }
}

/** @type {(name: Value) => Location} */
export function timezone(name) {
  if (asText(name) === '' || name === 'UTC') return new Location('UTC', fixedZone(0, 'UTC'))
  const timeZone = name === 'Local' ? undefined : name
  const clock = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  return new Location(name, (millis) => {
    // The clock writes a date such as "1/2/2026, GMT-03:30".
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(\D)(\d+):(\d+)(?::(\d+))?/.exec(clock.format(millis)) ?? []
    const offset = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)
    return zoneAt(timeZone, millis, sign === '+' ? offset : 0 - offset)
  })
}

/** @type {(...args: Value[]) => import('./time.js').Time} */
export function date(...args) {
  const given = args[0] instanceof Location ? args.shift().zone : fixedZone(0, 'UTC')
  const [text = '', layout, name] = args.map(asText)
  const usual = [
    '2006-01-02',
    '15:04:05',
    '2006-01-02 15:04:05',
    '2006-01-02T15:04:05Z07:00',
    '02 Jan 06 15:04 MST',
    'Monday, 02-Jan-06 15:04:05 MST',
    'Mon, 02 Jan 2006 15:04:05 MST',
  ]
  for (const tried of layout === undefined ? usual : [layout]) {
    const time = parseTime(tried, text, name === undefined ? given : timezone(name).zone)
    if (time) return time
  }
  throw new Error(`invalid date ${text}`)
}

/** @type {(text: Value) => Duration} */
export function duration(text) {
  const units = new Map(Object.entries({ ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 }))
  const written = asText(text).replace(/^[-+]/, '')
  const invalid = new Error(`invalid duration ${inQuotes(text)}`)
  let nanos = 0n
  const amounts = written === '0' ? [] : written.matchAll(/(?=[^]|^)(\d*)(?:\.(\d*))?([^\d.]*)/g)
  for (const [, whole = '', rest = '', name = ''] of amounts) {
    const unit = units.get(name)
    if (!unit || whole + rest === '') throw invalid
    nanos +=
      BigInt(whole) * BigInt(unit) + BigInt(Math.floor(Number(rest.slice(0, 18)) * (unit / 10 ** Math.min(rest.length, 18))))
  }
  if (nanos >= 2n ** 63n) throw invalid
  return new Duration(text[0] === '-' ? -nanos : nanos)
}
