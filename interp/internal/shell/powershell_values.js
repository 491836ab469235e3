import { byteLength, toLower, toUpper } from '../js/lib/strings.js'
import { WINDOWS_FOLDERS } from '../js/tables.js'
import { cmdletNamed, invokeCommand, product } from './cmdlets.js'
import { UNKNOWABLE, variableIn } from './command.js'
import { captureOutput } from './effects.js'
import { ANYTHING } from './output.js'
import { psFail, psSees, psSkip, psSkipSpace, psStatement, psStatements, psTake } from './powershell.js'
import { setEnv } from './variables.js'
import { nested } from './walk.js'

/**
 * It knows lists and joined texts. What any other operator gives is unknown.
 * @type {(p: PowerShell) => string[]}
 */
export function psExpression(p) {
  const [, target, env, name = '', adds] = psTake(p, 'assignment') ?? []
  if (target) {
    const value = psAssigned(p)
    if (env) setEnv(p.r, toUpper(name), value[0])
    // PowerShell refuses to set $home, and goes on with the real one.
    else if (toLower(name) !== 'home') p.values.set(toLower(name), adds ? psVariable(p, '', name).concat(value) : value)
    return [ANYTHING]
  }
  /** @type {string[][]} */
  let earlier = []
  let last = psOperand(p)
  for (let operator = ''; psSkipSpace(p), !psSees(p, '*>') && (operator = psTake(p, 'operator')?.[2] ?? '');) {
    if (operator === ',') {
      psSkipSpace(p, true)
      earlier.push(last)
      last = psOperand(p)
    } else if (operator === '+') {
      last = psSpend(p, product(last, psOperand(p)))
    } else if (operator.endsWith('=')) {
      last = psAssigned(p)
    } else {
      psOperand(p)
      earlier = []
      last = [ANYTHING]
    }
  }
  return earlier.flat().concat(last)
}

/**
 * Reads what stands after an equals sign.
 * @type {(p: PowerShell) => string[]}
 */
function psAssigned(p) {
  const start = p.r.commands.length
  /** @type {string[]} */
  let value = []
  nested(p.r, () => (value = psStatement(p)))
  if (p.r.gaveUp) p.at = p.text.length
  captureOutput(p.r, [start, p.r.commands.length])
  return value.length > 0 ? value : [ANYTHING]
}

/** @type {(p: PowerShell, value: string[]) => string[]} */
function psSpend(p, value) {
  value.forEach((text) => (p.r.budget -= byteLength(text) + 1))
  if (p.r.budget >= 0) return value
  p.r.gaveUp = true
  p.at = p.text.length
  return [ANYTHING]
}

/** @type {(p: PowerShell) => string[]} */
export function psOperand(p) {
  let type = ''
  let value
  while (!psSees(p, '::')) {
    const cast = psTake(p, 'type')
    if (cast) type = String(cast[2])
    if (cast || psTake(p, 'prefix')) continue
    type = ''
    value = psPrimary(p)
    break
  }
  while (value || type) {
    const [, member, name = '', isCall] = psTake(p, 'member') ?? []
    if (!member && !psSkip(p, '[')) break
    if (!member) psStatements(p, ']')
    if (!member || (!isCall && /^(?:fullname|(?:ps|provider)?path)$/i.test(name))) continue
    value = isCall ? psMethod(p, `${type}::${name}`, value) : [ANYTHING]
    type = ''
  }
  return value ?? [ANYTHING]
}

/** @type {(p: PowerShell, name: string, object: string[] | undefined) => string[]} */
function psMethod(p, name, object) {
  const given = psStatements(p, ')')
  const row = cmdletNamed(toLower(name))
  if (row)
    return invokeCommand(
      p.r,
      name,
      row,
      given.map((value) => ({ values: [value] })),
      object,
    )
  return [toLower(name) === 'environment::getfolderpath' ? windowsVariable(p.r, String(given[0])) : ANYTHING]
}

/** @type {(p: PowerShell) => string[] | undefined} */
function psPrimary(p) {
  const group = psTake(p, 'group')?.[1]
  if (group === '{') return psStatements(p, '}') && [ANYTHING]
  if (group) return group === '@{' ? psStatements(p, '}', psEntry) : psStatements(p, ')')
  const variable = psTakeVariable(p)
  if (variable) return variable
  const quote = psTake(p, 'quote')
  return quote ? psQuoted(p, String(quote[1]), quote[2]) : psTake(p, 'number')?.slice(1, 2)
}

/**
 * Reads one of a hash table.
 * @type {(p: PowerShell) => string[]}
 */
function psEntry(p) {
  const key = psTake(p, 'key')?.[2]
  return key ? product([`-${key}:`], psAssigned(p)) : psStatement(p)
}

/** @type {(p: PowerShell) => string[] | undefined} */
function psTakeVariable(p) {
  const match = psTake(p, 'variable')
  return match ? psVariable(p, match[2] ?? match[4] ?? '', String(match[3] ?? match[5])) : undefined
}

/** @type {(p: PowerShell, env: string, name: string) => string[]} */
export function psVariable(p, env, name) {
  const value = env || /^(?:home|pwd)$/i.test(name) ? [windowsVariable(p.r, name)] : undefined
  const own = env ? undefined : p.values.get(toLower(name))
  return own || value ? psSpend(p, own ?? value ?? []) : [`${UNKNOWABLE}$${name}`]
}

/** @type {(r: Reader, name: string) => string} */
export const windowsVariable = (r, name) =>
  variableIn(r.scope.env, toUpper(name)) || WINDOWS_FOLDERS[toUpper(name)] || `${UNKNOWABLE}$${name}`

/**
 * Reads the rest of a string. hereQuote is given for a here-string.
 * @type {(p: PowerShell, opening: string, hereQuote: string | undefined) => string[]}
 */
function psQuoted(p, opening, hereQuote) {
  const { text, at } = p
  if (hereQuote) {
    const end = text.indexOf(`\n${hereQuote}@`, at - 1)
    p.text = end < 0 ? text : text.slice(0, Math.max(end, at))
    const value = hereQuote === '"' ? psText(p, 'hereText') : [p.text.slice(at)]
    Object.assign(p, { text, at: end + 3 })
    if (end < 0 || p.hasFailed) psFail(p)
    return value
  }
  if (opening === '"') {
    const value = psText(p, 'quoted')
    if (!psSkip(p, '"')) psFail(p)
    return value
  }
  const parts = []
  do {
    const end = text.indexOf("'", p.at)
    parts.push(text.slice(p.at, end < 0 ? undefined : end))
    p.at = end + 1
    if (end < 0) psFail(p)
  } while (psSkip(p, "'"))
  return [parts.join("'")]
}

/**
 * Reads what has variables filled into it. plain names the token for its other characters.
 * @type {(p: PowerShell, plain: string) => string[]}
 */
export function psText(p, plain) {
  let value = ['']
  let tail = ''
  for (;;) {
    const escaped = psTake(p, 'escape')?.[2]
    let next = escaped ? ['\n\t\r'['ntr'.indexOf(escaped)] ?? escaped] : (psTake(p, plain)?.slice(1, 2) ?? psTakeVariable(p))
    next ??= psSkip(p, '$(')
      ? psStatements(p, ')')
      : psSkip(p, '$')
        ? ['$']
        : plain === 'quoted' && psSkip(p, '""')
          ? ['"']
          : undefined
    if (plain === 'bare' && (psSees(p, '"') || psSees(p, "'"))) next ??= psPrimary(p)
    if (!next) return product(value, [tail])
    if (next.length > 1) value = psSpend(p, product(product(value, [tail]), next))
    tail = next.length > 1 ? '' : tail + next[0]
  }
}
