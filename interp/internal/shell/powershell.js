import { byteLength, cut, splitAtSpaces, toLower, withoutSuffix } from '../js/lib/strings.js'
import { LOADS_VARIABLES, POWERSHELL_TOKENS, WEB_PARAMETER } from '../js/tables.js'
import { READ, WRITE } from '../paths/file.js'
import { cmdletNamed, invokeCommand, product, takesSlashes, withSlashes } from './cmdlets.js'
import { UNKNOWABLE } from './command.js'
import { captureOutput, missingAfter, whileMissing } from './effects.js'
import { addFile } from './files.js'
import { readPlainWords } from './line.js'
import { ANYTHING } from './output.js'
import { psExpression, psOperand, psText, psVariable } from './powershell_values.js'
import { guess, nested } from './walk.js'

/** @type {(r: Reader, text: string) => void} */
export function readPowerShell(r, text) {
  text = text
    .replace(/[‘’‚]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[–—]/g, '-')
    .replaceAll('\u00a0', ' ')
    .replace(/\r\n?/g, '\n')
  r.doesMore ||= /[`$@(){}[#\uE000]/.test(text)
  r.budget -= byteLength(text)
  if (r.budget < 0) return void (r.gaveUp = true)
  /** @type {PowerShell} */
  const p = {
    r,
    text,
    at: 0,
    functions: new Map(),
    values: new Map([
      ['true', ['true']],
      ['false', ['false']],
      ['null', ['']],
    ]),
  }
  psStatements(p, '')
  if (p.hasFailed) readPlainWords(r, withSlashes(text))
}

/**
 * Gives the groups of a token, if that comes next.
 * @type {(p: PowerShell, token: string) => RegExpExecArray | null}
 */
export function psTake(p, token) {
  const pattern = /** @type {RegExp} */ (POWERSHELL_TOKENS[token])
  pattern.lastIndex = p.at
  const match = pattern.exec(p.text)
  p.at += match?.[1]?.length ?? 0
  return match
}

/** @type {(p: PowerShell, text: string) => boolean} */
export const psSees = (p, text) => p.text.startsWith(text, p.at)

/** @type {(p: PowerShell, text: string) => boolean} */
export const psSkip = (p, text) => psSees(p, text) && (p.at += text.length) >= 0

/** @type {(p: PowerShell, withLineBreaks?: boolean) => void} */
export function psSkipSpace(p, withLineBreaks) {
  while (psTake(p, 'space') || (withLineBreaks && psTake(p, 'separator'))) continue
}

/** @type {(p: PowerShell) => void} */
export const psFail = (p) => void Object.assign(p, { at: p.text.length, hasFailed: true })

/**
 * Reads up to a closing bracket, and gives the output.
 * @type {(p: PowerShell, closer: string, read?: (p: PowerShell) => string[]) => string[]}
 */
export function psStatements(p, closer, read = psStatement) {
  /** @type {string[][]} */
  const outputs = []
  nested(p.r, () => {
    for (psSkipSpace(p, true); !closer || !psSkip(p, closer); psSkipSpace(p, true)) {
      const { at } = p
      if (at >= p.text.length) return void (p.hasFailed ||= closer !== '')
      outputs.push(read(p))
      if (p.at === at) psFail(p)
    }
  })
  if (p.r.gaveUp) p.at = p.text.length
  return outputs.some((out) => out.length > 0) ? outputs.flat() : [ANYTHING]
}

/** @type {(p: PowerShell) => string[]} */
export function psStatement(p) {
  const loop = psTake(p, 'foreach')
  if (loop) p.values.set(toLower(String(loop[2])), psStatements(p, ')'))
  if (loop || psDefinition(p) || psIfMissing(p) || psTake(p, 'keyword')) return []
  for (;;) {
    const out = psPipeline(p)
    if (!psTake(p, 'chain')) return out
    p.r.scope = { ...p.r.scope, cd: undefined }
    psSkipSpace(p, true)
  }
}

/** @type {(p: PowerShell) => boolean} */
function psDefinition(p) {
  const [, head, name = '', outer = '', inner = ''] = psTake(p, 'function') ?? []
  if (!head) return false
  const { at } = p
  const parameters = toLower(outer + inner).match(/\$\w+/g) ?? []
  psBody(p, parameters, [])
  p.functions.set(toLower(name), { parameters, body: p.text.slice(at, p.at) })
  return true
}

/**
 * Reads that of a function, with the arguments of a call. A parameter without one is unknown.
 * @type {(p: PowerShell, parameters: string[], args: Argument[]) => void}
 */
function psBody(p, parameters, args) {
  const given = new Map()
  let name = ''
  for (const { parameter, values } of args) {
    name = parameter ? `$${toLower(parameter)}` : name || (parameters.find((other) => !given.has(other)) ?? '')
    if (values.length === 0) continue
    given.set(name, values)
    name = ''
  }
  for (const own of parameters) if (!/^\$(?:true|false|null)$/.test(own)) p.values.set(own.slice(1), given.get(own) ?? [ANYTHING])
  psStatements(p, '}')
}

/** @type {(p: PowerShell) => boolean} */
function psIfMissing(p) {
  if (!psTake(p, 'ifMissing')) return false
  psOperand(p)
  psSkipSpace(p, true)
  whileMissing(p.r, missingAfter(p.r.commands.slice(-1), false), () => psOperand(p))
  return true
}

/** @type {(p: PowerShell) => string[]} */
function psPipeline(p) {
  const { r, at, values } = p
  const [start, { from }, item] = [r.commands.length, r.scope, values.get('_')]
  let out = psElement(p)
  const end = r.commands.length
  for (psSkipSpace(p); psTake(p, 'pipe'); psSkipSpace(p)) {
    psSkipSpace(p, true)
    r.scope = { ...r.scope, from: [start, r.commands.length] }
    values.set('_', out).set('psitem', out)
    out = psElement(p, out)
  }
  if (String(r.scope.from) !== String(from) && LOADS_VARIABLES.test(p.text.slice(at, p.at))) captureOutput(r, [start, end])
  r.scope = { ...r.scope, from }
  values.set('_', item).set('psitem', item)
  return out
}

/** @type {(p: PowerShell, piped?: string[]) => string[]} */
function psElement(p, piped) {
  const { r } = p
  let start = r.commands.length
  if ((!psTake(p, 'call') || psSees(p, '{')) && psTake(p, 'expression')) {
    const value = psExpression(p)
    for (psSkipSpace(p); psRedirect(p); psSkipSpace(p)) continue
    return value
  }
  if (!psTake(p, 'argument')) return [ANYTHING]
  const [name = ''] = psArgument(p)
  const args = psArguments(p)
  const lowered = toLower(name.slice(name.lastIndexOf('\\') + 1))
  let row = cmdletNamed(withoutSuffix(lowered, '.exe'))
  if (/^(?:curl|wget)$/.test(lowered) && args.some(({ parameter = '' }) => WEB_PARAMETER.test(parameter)))
    row = cmdletNamed('iwr')
  else if (row && ((lowered.endsWith('.exe') && (row.isProgram || !takesSlashes(row))) || name[0] === '.')) row = undefined
  const own = r.guessing ? undefined : p.functions.get(lowered)
  if (own && (r.budget -= byteLength(own.body)) >= 0) {
    const { text, at } = p
    guess(r, () => psBody(Object.assign(p, { text: own.body, at: 0 }), own.parameters, args))
    Object.assign(p, { text, at })
  }
  // A script that is made by the commands in its arguments is fed by them, as if through a pipe. One in a variable may be any earlier command's.
  if (start === r.commands.length && row && String(args.at(-1)?.values) === ANYTHING) start = 0
  const [end, { from }] = [r.commands.length, r.scope]
  const getsCode = start < end && (name.includes(UNKNOWABLE) || row?.name === 'Invoke-Expression')
  if (getsCode) r.scope = { ...r.scope, from: [start, end] }
  const out = invokeCommand(r, name, row, args, piped)
  if (getsCode) Object.assign(r.commands[end] ?? {}, { getsCode })
  r.scope = { ...r.scope, from }
  return out
}

/** @type {(p: PowerShell) => Argument[]} */
function psArguments(p) {
  /** @type {Argument[]} */
  let args = []
  for (let match; ;) {
    psSkipSpace(p)
    const { at } = p
    if (psRedirect(p)) continue
    if ((match = psTake(p, 'verbatim'))) args.push({ values: splitAtSpaces(String(match[2])) })
    else if ((match = psTake(p, 'splat'))) args = args.concat(splatted(psVariable(p, '', String(match[2]))))
    else if ((match = psTake(p, 'parameter')))
      args.push({ parameter: match[2], values: psSkip(p, ':') ? (psSkipSpace(p), psList(p)) : [] })
    else if (psTake(p, 'argument')) args.push({ values: psList(p) })
    else return args
    if (p.at === at) psFail(p)
  }
}

/**
 * Gives the arguments that a variable holds. The value of a hash table has the form -Key:value.
 * @type {(items: string[]) => Argument[]}
 */
function splatted(items) {
  /** @type {Argument[]} */
  const args = []
  for (const item of items) {
    const [key, value] = cut(item, ':')
    if (key[0] !== '-' || value === undefined) args.push({ parameter: '', values: [item] })
    else if (args.at(-1)?.parameter === key.slice(1)) args.at(-1)?.values.push(value)
    else args.push({ parameter: key.slice(1), values: [value] })
  }
  return args
}

/** @type {(p: PowerShell) => boolean} */
function psRedirect(p) {
  const match = psTake(p, 'redirect')
  if (match && !match[2]) psArgument(p).forEach((file) => redirectTo(p.r, file, WRITE))
  return Boolean(match)
}

/** @type {(r: Reader, file: string, access: number) => void} */
export function redirectTo(r, file, access) {
  if (/^(?:nul)?$/i.test(file)) return
  r.doesMore ||= access !== READ
  addFile(r.redirects, r.scope, r.scope.dir, { path: withSlashes(file), access, index: r.commands.length })
}

/** @type {(p: PowerShell) => string[]} */
function psList(p) {
  const values = [psArgument(p)]
  while (psTake(p, 'comma')) values.push(psArgument(p))
  return values.flat()
}

/** @type {(p: PowerShell) => string[]} */
function psArgument(p) {
  if (psSees(p, '(') || psSees(p, '{')) return psOperand(p)
  return product(psTake(p, 'value') ? psOperand(p) : [''], psText(p, 'bare'))
}
