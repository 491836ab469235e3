// Go's layouts of times, such as "2006-01-02 15:04".

import { fixedZone, floorMod, SECOND, timeOnWall, wallOf, zeroPadded } from './time.js'
import { inClass } from './wildcard.js'

/** @import { Time, Zone } from './time.js' */

const LAYOUT_TOKEN =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|_2(?!006)|__2|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0+|9+)(?!\d))/

const MONTHS = 'January February March April May June July August September October November December'.split(' ')
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')

/** @type {(wall: Date) => number} */
export const yearDayOf = (wall) => Math.floor((wall.getTime() - wallOf(wall.getUTCFullYear(), 1, 0)) / 86_400_000)

/** @type {(time: Time, layout: string) => string} */
export function formatTime(time, layout) {
  const { wall } = time
  const zone = time.zone(time.epochMillis)
  const year = wall.getUTCFullYear()
  const month = wall.getUTCMonth()
  const day = wall.getUTCDate()
  const hour = wall.getUTCHours()
  const minute = wall.getUTCMinutes()
  const second = wall.getUTCSeconds()
  const numbers = [year % 100, month + 1, day, hour % 12 || 12, minute, second]
  /** @type {Record<string, string | undefined>} */
  const texts = {
    January: MONTHS[month],
    Jan: MONTHS[month]?.slice(0, 3),
    Monday: WEEKDAYS[wall.getUTCDay()],
    Mon: WEEKDAYS[wall.getUTCDay()]?.slice(0, 3),
    MST: zone.name || formatOffset(zone.offset, '-0700'),
    2006: zeroPadded(year, 4),
    15: zeroPadded(hour),
    _2: String(day).padStart(2),
    '002': zeroPadded(yearDayOf(wall), 3),
    __2: String(yearDayOf(wall)).padStart(3),
    PM: hour < 12 ? 'AM' : 'PM',
    pm: hour < 12 ? 'am' : 'pm',
  }
  const textOf = (/** @type {string} */ token) => {
    if (/^0?\d$/.test(token)) return zeroPadded(Math.max(numbers[Number(token) % 6] ?? 0, 0), token.length)
    if (/^[-Z]/.test(token)) return formatOffset(zone.offset, token)
    const digits = token[0] + zeroPadded(Number(floorMod(time.nanos, SECOND)), 9).slice(0, token.length - 1)
    return texts[token] ?? (token[1] === '9' ? digits.replace(/[.,]?0+$/, '') : digits)
  }
  return layout
    .split(LAYOUT_TOKEN)
    .map((part, i) => (i % 2 ? textOf(part) : part))
    .join('')
}

/** @type {(offset: number, token: string) => string} */
function formatOffset(offset, token) {
  if (offset === 0 && token[0] === 'Z') return 'Z'
  const parts = [Math.abs(offset) / 3600, (Math.abs(offset) / 60) % 60, Math.abs(offset) % 60]
  return (offset <= -60 ? '-' : '+') + token.slice(1).replace(/\d\d/g, () => zeroPadded(Math.floor(parts.shift() ?? 0)))
}

/** @type {(token: string, next: string) => [name: string, source: string]} */
function readerOf(token, next) {
  const names = (/** @type {string[]} */ full) => full.map((name) => (token.length > 3 ? name : name.slice(0, 3))).join('|')
  if (/^0?\d$/.test(token)) {
    const name = ['shortYear', 'month', 'day', 'shortHour', 'minute', 'second'][Number(token) % 6] ?? ''
    return [name, (token.length > 1 ? '\\d\\d' : '\\d\\d?') + (name === 'second' && !/^[.,]/.test(next) ? '(?:[.,]\\d+)?' : '')]
  }
  if (/^[-Z]/.test(token)) return ['offset', `${token[0] === 'Z' ? 'Z|' : ''}[-+]${token.slice(1).replace(/\d/g, '\\d')}`]
  if (/^[.,]/.test(token)) return ['rest', token[1] === '9' ? '(?:[.,]\\d+)?' : `[.,]\\d{${token.length - 1}}`]
  if (/^Jan|^Mon/.test(token)) return token[0] === 'J' ? ['monthName', names(MONTHS)] : ['weekday', names(WEEKDAYS)]
  if (/^pm$/i.test(token)) return ['half', token === 'PM' ? '[AP]M' : '[ap]m']
  if (token === 'MST') return ['zone', 'UTC|GMT[-+]\\d+|[A-Z]{2,4}T|[A-Z]{3}|[-+]\\d+']
  if (token === '002' || token === '__2') return ['yearDay', token === '002' ? '\\d{3}' : ' {0,2}\\d{1,3}']
  return token === '2006' ? ['year', '\\d{4}'] : token === '15' ? ['hour', '\\d\\d?'] : ['day', ' ?\\d\\d?']
}

/** @type {(text: string) => string} */
const literalSource = (text) => text.replace(/[^\w ]/gu, inClass).replace(/ +/g, '(?: +|$)')

/** @type {(layout: string, text: string, zone: Zone) => Time | undefined} */
export function parseTime(layout, text, zone) {
  /** @type {Record<string, string | undefined>} */
  const read = {}
  const parts = layout.split(LAYOUT_TOKEN)
  for (const [i, part] of parts.entries()) {
    const [name, source] = i % 2 ? readerOf(part, parts[i + 2] ?? '') : ['', literalSource(part)]
    const found = new RegExp(`^(?:${source})`, name === 'monthName' || name === 'weekday' ? 'iu' : 'u').exec(text)?.[0]
    if (found === undefined) return undefined
    read[name] = found
    text = text.slice(found.length)
  }
  return text === '' ? timeFrom(read, zone) : undefined
}

/** @type {(read: Record<string, string | undefined>, zone: Zone) => Time | undefined} */
function timeFrom(read, zone) {
  const [second = '0', rest = read.rest?.slice(1) ?? ''] = read.second?.split(/[.,]/) ?? []
  const year = read.shortYear ? Number(read.shortYear) + (Number(read.shortYear) < 69 ? 2000 : 1900) : Number(read.year ?? 0)
  const month = read.monthName
    ? MONTHS.findIndex((name) => name.toLowerCase().startsWith(String(read.monthName).toLowerCase())) + 1
    : Number(read.month ?? 1)
  let day = Number(read.day ?? 1)
  let hour = Number(read.hour ?? read.shortHour ?? 0)
  const minute = Number(read.minute ?? 0)
  if (Number(read.shortHour) > 12 || hour > 23 || minute > 59 || Number(second) > 59 || month < 1 || month > 12) return undefined
  if (read.half) hour = /^p/i.test(read.half) ? hour + (hour < 12 ? 12 : 0) : hour === 12 ? 0 : hour
  const midnight = new Date(read.yearDay ? wallOf(year, 1, Number(read.yearDay)) : wallOf(year, month, day))
  if (read.yearDay && !read.day) day = midnight.getUTCDate()
  if (midnight.getUTCDate() !== day || midnight.getUTCFullYear() !== year) return undefined
  const wall = midnight.getTime() + (hour * 3600 + minute * 60 + Number(second)) * 1000
  const [hours = 0, minutes = 0, seconds = 0] = read.offset?.match(/\d\d/g)?.map(Number) ?? []
  const offset = (read.offset?.[0] === '-' ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds)
  if (read.offset === 'Z' || read.zone === 'UTC') zone = fixedZone(0, 'UTC')
  else if (read.offset ? zone(wall).offset !== offset : read.zone && read.zone !== zone(wall).name)
    zone = fixedZone(offset, read.zone)
  return timeOnWall(wall, BigInt(rest.padEnd(9, '0').slice(0, 9)), zone)
}
