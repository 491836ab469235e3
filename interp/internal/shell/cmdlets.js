import { cut, splitAtSpaces, toLower, withoutPrefix, withoutSuffix } from '../js/lib/strings.js'
import { CMDLETS, COMMON_PARAMETERS, limits, NO_FILE_PATH, PARAMETER, SLASH_SWITCH } from '../js/tables.js'
import { shown } from './command.js'
import { addCommand } from './line.js'
import { ANYTHING, printed } from './output.js'
import { runCommand } from './wrappers.js'

/** @type {Map<string, Cmdlet> | undefined} */
let cmdletTable

/** @type {(spelling: string) => Cmdlet | undefined} */
export function cmdletNamed(spelling) {
  cmdletTable ??= new Map(
    CMDLETS.split('\n').flatMap((row) => {
      const [start, output = ''] = cut(row, ' > ')
      const [head, equivalent = ''] = cut(start, ' : ')
      const [names, parameters = ''] = cut(head, ' ')
      return names.split('|').flatMap((spellings) => {
        const name = withoutPrefix(cut(spellings, ',')[0], 'cmd:')
        return toLower(spellings)
          .split(',')
          .map((alias) => [withoutSuffix(alias, '*'), { name, isProgram: alias.endsWith('*'), parameters, equivalent, output }])
      })
    }),
  )
  return cmdletTable.get(spelling)
}

/**
 * It holds for the commands of cmd and the programs of Windows, whose names are in small letters.
 * @type {(row: Cmdlet) => boolean}
 */
export const takesSlashes = ({ name }) => name >= 'a'

/**
 * It also gives the arguments with each parameter's full name, and whether the cmdlet knows them all.
 * @type {(row: Cmdlet, args: Argument[], piped: string[] | undefined) => { bound: Binding, words: string[], knowsAll: boolean }}
 */
function bindParameters(row, args, piped) {
  const parameters = Array.from(
    `${row.parameters} ${COMMON_PARAMETERS}`.matchAll(PARAMETER),
    ([, mark, names = '', equals, usual, pipe]) => ({
      name: cut(names, ',')[0],
      spellings: toLower(`,${names},`),
      hasPosition: mark === '[',
      equals,
      usual,
      pipe,
    }),
  )
  /** @type {Binding} */
  const bound = Object.create(null)
  const words = []
  const unnamed = []
  let knowsAll = true
  for (let i = 0; i < args.length; i++) {
    const given = toLower(args[i]?.parameter ?? '')
    let values = args[i]?.values ?? []
    const p =
      parameters.find(({ spellings }) => spellings.includes(`,${given},`)) ??
      parameters.find(({ spellings }) => spellings.includes(`,${given}`))
    if (!given && values.length === 1 && takesSlashes(row) && SLASH_SWITCH.test(String(values))) {
      for (const name of toLower(String(values)).split(/[/:]/)) bound[name] = ['']
    } else if (!given) {
      unnamed.push(values)
    } else if (!p) {
      words.push(`-${args[i]?.parameter}`)
      knowsAll = false
    } else if (p.hasPosition || p.equals) {
      if (values.length === 0 && args[i + 1] && !args[i + 1]?.parameter) values = args[++i]?.values ?? []
      words.push(`-${p.name}`)
      bound[p.name] = values.length > 0 ? values : undefined
    } else {
      if (String(values) !== 'false') bound[p.name] = ['']
      values = bound[p.name] ? [`-${p.name}`] : []
    }
    values.forEach((value) => words.push(value))
    knowsAll &&= given.length !== 1
  }
  let last = ''
  for (const { name, hasPosition, usual, pipe } of parameters) {
    if (bound[name]) continue
    if (pipe && piped) bound[name] = piped
    else if (hasPosition && unnamed.length > 0) bound[(last = name)] = unnamed.shift()
    else if (usual) bound[name] = [usual]
  }
  bound[last] = bound[last]?.concat(unnamed.flat())
  return { bound, words, knowsAll }
}

/**
 * Gives wildcards for the files that Filter picks in Path.
 * @type {(bound: Binding) => string[]}
 */
const narrowedPaths = ({ Path = [], Filter = [], Recurse }) =>
  Path.flatMap((path) => {
    const at = path.lastIndexOf('/')
    const base = path.slice(at + 1)
    const hasStar = /[*?]/.test(base)
    if (!hasStar && Filter[0] === '*' && /\.[^.]/.test(base)) return path
    const dir = hasStar ? path.slice(0, Math.max(at, 0)) || path.slice(0, at + 1) || '.' : path
    return product([withoutSuffix(dir, '/') + (Recurse ? '/**/' : '/')], hasStar && Filter[0] === '*' ? [base] : Filter)
  })

/**
 * Turns a wildcard for all that is in a folder into one that does not count as emptying it.
 * @type {(files: string[]) => string[]}
 */
const someFilesOf = (files) => files.map((file) => file.replace(/\/\*$/, '/?*'))

/**
 * Joins each of some texts with each of others.
 * @type {(starts: string[], ends: string[]) => string[]}
 */
export function product(starts, ends) {
  const length = Math.min(starts.length * ends.length, Math.max(starts.length, ends.length, limits.MaxShellRounds))
  return Array.from({ length }, (_, i) => `${starts[Math.floor(i / ends.length)]}${ends[i % ends.length]}`)
}

/**
 * Gives what a word of the table stands for.
 * @type {(bound: Binding, word: string) => string[]}
 */
const filledWord = (bound, word) =>
  word
    .split('|')
    .map((choice) =>
      Array.from(choice.match(/\$\w+|[^$]+/g) ?? [], (part) => (part[0] === '$' ? (bound[part.slice(1)] ?? []) : [part])).reduce(
        product,
        [''],
      ),
    )
    .find((texts) => texts.length > 0) ?? []

/**
 * A copy with several targets, as in a loop, becomes one for each.
 * @type {(bound: Binding, command: string) => string[][]}
 */
function filledCommands(bound, command) {
  const words = splitAtSpaces(command).map((word) => filledWord(bound, word))
  const last = words.pop() ?? []
  if (last.length > 0 && !/^(?:cp|mv) /.test(command)) return [words.flat().concat(last)]
  return last.slice(0, limits.MaxShellRounds).map((target) => words.flat().concat(target))
}

/**
 * Adds one, and as a guess its equivalent. It gives the output.
 * @type {(r: Reader, row: Cmdlet, bound: Binding, words: string[]) => string[]}
 */
function callCmdlet(r, row, bound, words) {
  const c = addCommand(r, [row.name].concat(words))
  const { guessing } = r
  c.isGuess ||= row.name.includes('::')
  bound.Path = bound.Path?.filter((path) => !NO_FILE_PATH.test(path))
  if (bound.Filter) bound.Path = narrowedPaths(bound)
  r.guessing = true
  for (const equivalent of bound.WhatIf ? [] : row.equivalent.split('; ').flatMap((command) => filledCommands(bound, command))) {
    const at = r.commands.length
    runCommand(r, equivalent, { text: '' })
    c.equivalent ??= r.commands[at]
  }
  r.guessing = guessing
  if (r.scope.cd && r.scope.cd.index > c.index) r.scope = { ...r.scope, cd: { ...r.scope.cd, index: c.index } }
  const out = row.output ? filledWord(bound, row.output) : []
  return out.length === 0 ? [ANYTHING] : bound.InputObject && row.equivalent === 'true' ? someFilesOf(out) : out
}

/** @type {(text: string) => string} */
export const withSlashes = (text) => text.replaceAll('\\', '/')

/**
 * Adds a command of PowerShell or of cmd, and gives its output. There is no row for a program.
 * @type {(r: Reader, name: string, row: Cmdlet | undefined, args: Argument[], piped?: string[]) => string[]}
 */
export function invokeCommand(r, name, row, args, piped) {
  args = args.map(({ parameter, values }) => ({ parameter, values: values.map(withSlashes) }))
  const call = row && bindParameters(row, args, piped?.map(withSlashes))
  if (row && call && (call.knowsAll || !row.isProgram || piped)) return callCmdlet(r, row, call.bound, call.words)
  const words = [withSlashes(name)].concat(
    args.flatMap(({ parameter, values }) => (parameter ? withoutSuffix(`-${parameter}:${values}`, ':') : values)),
  )
  const stdin = { given: Boolean(piped), text: piped?.join('\n') ?? '' }
  runCommand(r, words, stdin)
  const listed = splitAtSpaces(shown(printed(words, stdin)))
  return listed.length > 0 ? listed : [ANYTHING]
}
