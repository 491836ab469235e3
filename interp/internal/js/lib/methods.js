// The methods of Go's times and lengths of time.

import { fraction, kindOf } from '../../../lang/value.js'
import { Location } from './dates.js'
import { formatTime, WEEKDAYS, yearDayOf } from './layout.js'
import { toInt, wrapInt } from './numbers.js'
import { asText } from './operators.js'
import { Duration, fixedZone, floorMod, goDuration, localTime, MILLISECOND, SECOND, Time, timeOnWall, wallOf } from './time.js'

/** Go counts from the start of year 1. */
const SINCE_YEAR_ONE = 62_135_596_800n * 1_000_000_000n

/** @type {<T>(value: Value, kind: new (...args: never[]) => T) => T} */
function instance(value, kind) {
  if (!(value instanceof kind)) throw new Error(`got ${kindOf(value)} where it needs a ${Object(kind).title.toLowerCase()}`)
  return value
}

/** @type {(t: Time, unit: Value, isNearest: boolean) => Time} */
function roundTime(t, unit, isNearest) {
  const { nanos } = instance(unit, Duration)
  const rest = nanos > 0n ? floorMod(t.nanos + SINCE_YEAR_ONE, nanos) : 0n
  return new Time(t.nanos - rest + (isNearest && rest > 0n && 2n * rest >= nanos ? nanos : 0n), t.zone)
}

/** @type {(d: Duration, unit: Value, isNearest: boolean) => Duration} */
function roundDuration(d, unit, isNearest) {
  const { nanos } = instance(unit, Duration)
  const sign = d.nanos < 0n ? -1n : 1n
  const rest = nanos > 0n ? (sign * d.nanos) % nanos : 0n
  return new Duration(d.nanos - sign * rest + (isNearest && rest > 0n && 2n * rest >= nanos ? sign * nanos : 0n))
}

/** @type {Record<string, (t: Time, ...args: Value[]) => Value>} */
const TIME_METHODS = {
  Add: (t, d) => t.plus(instance(d, Duration)),
  AddDate(t, years, months, days) {
    const { wall } = t
    const [y = 0, m = 0, d = 0] = [years, months, days].map((n) => Number(toInt(n)))
    const seconds = wall.getUTCHours() * 3600 + wall.getUTCMinutes() * 60 + wall.getUTCSeconds()
    const shifted = wallOf(wall.getUTCFullYear() + y, wall.getUTCMonth() + 1 + m, wall.getUTCDate() + d, seconds)
    return timeOnWall(shifted, floorMod(t.nanos, SECOND), t.zone)
  },
  After: (t, other) => t.nanos > instance(other, Time).nanos,
  Before: (t, other) => t.nanos < instance(other, Time).nanos,
  Compare: (t, other) => t.compare(instance(other, Time)),
  Day: (t) => t.wall.getUTCDate(),
  Equal: (t, other) => t.nanos === instance(other, Time).nanos,
  Format: (t, layout) => formatTime(t, asText(layout)),
  Hour: (t) => t.wall.getUTCHours(),
  In: (t, location) => new Time(t.nanos, instance(location, Location).zone),
  IsDST: (t) => [1, 7].some((month) => t.zone(wallOf(t.wall.getUTCFullYear(), month, 1)).offset < t.zone(t.epochMillis).offset),
  IsZero: (t) => t.nanos === -SINCE_YEAR_ONE,
  Local: (t) => new Time(t.nanos, localTime(0).zone),
  Location: (t) => new Location(t.zone.title ?? t.zone(t.epochMillis).name, t.zone),
  Minute: (t) => t.wall.getUTCMinutes(),
  Month: (t) => t.wall.getUTCMonth() + 1,
  Nanosecond: (t) => Number(floorMod(t.nanos, SECOND)),
  Round: (t, unit) => roundTime(t, unit, true),
  Second: (t) => t.wall.getUTCSeconds(),
  String: (t) => formatTime(t, '2006-01-02 15:04:05.999999999 -0700 MST'),
  Sub: (t, other) => t.minus(instance(other, Time)),
  Truncate: (t, unit) => roundTime(t, unit, false),
  UTC: (t) => new Time(t.nanos, fixedZone(0, 'UTC')),
  Unix: (t) => Math.floor(t.epochMillis / 1000),
  UnixMicro: (t) => wrapInt((t.nanos - floorMod(t.nanos, 1000n)) / 1000n),
  UnixMilli: (t) => t.epochMillis,
  UnixNano: (t) => wrapInt(t.nanos),
  Weekday: (t) => WEEKDAYS[t.wall.getUTCDay()],
  Year: (t) => t.wall.getUTCFullYear(),
  YearDay: (t) => yearDayOf(t.wall),
  // Of several results, expr takes the first.
  Clock: (t) => t.wall.getUTCHours(),
  Date: (t) => t.wall.getUTCFullYear(),
  ISOWeek: (t) => new Date(t.wall.getTime() + (3 - ((t.wall.getUTCDay() + 6) % 7)) * 86_400_000).getUTCFullYear(),
  Zone: (t) => t.zone(t.epochMillis).name,
}

/** @type {(d: Duration, unit: bigint) => Value} */
const inUnits = ({ nanos }, unit) => fraction(Number(nanos / unit) + Number(nanos % unit) / Number(unit))

/** @type {Record<string, (d: Duration, ...args: Value[]) => Value>} */
const DURATION_METHODS = {
  Abs: (d) => new Duration(d.nanos === -(2n ** 63n) ? 2n ** 63n - 1n : d.nanos < 0n ? -d.nanos : d.nanos),
  Hours: (d) => inUnits(d, 3600n * SECOND),
  Microseconds: (d) => wrapInt(d.nanos / 1000n),
  Milliseconds: (d) => wrapInt(d.nanos / MILLISECOND),
  Minutes: (d) => inUnits(d, 60n * SECOND),
  Nanoseconds: (d) => wrapInt(d.nanos),
  Round: (d, unit) => roundDuration(d, unit, true),
  Seconds: (d) => inUnits(d, SECOND),
  String: (d) => goDuration(d.nanos),
  Truncate: (d, unit) => roundDuration(d, unit, false),
}

/** @type {(owner: Value, name: string, ...args: Value[]) => Value} */
export function method(owner, name, ...args) {
  if (owner instanceof Location && name === 'String') return owner.name
  const run = owner instanceof Time ? TIME_METHODS[name] : owner instanceof Duration ? DURATION_METHODS[name] : undefined
  if (run?.length !== args.length + 1) throw new Error(`${kindOf(owner)} has no ${name}(…) that takes this`)
  return run(/** @type {never} */ (owner), ...args)
}

/** @type {(owner: Value, name: string, ...args: Value[]) => Value} */
export const optionalMethod = (owner, name, ...args) => (owner === null ? null : method(owner, name, ...args))
