import { cut, toLower } from '../js/lib/strings.js'
import { FOLDER_VARIABLES } from '../js/tables.js'
import { readArgs, valuesOf } from './args.js'
import { runsOthers } from './table.js'

/** Marks the place of text that only running the line would tell. */
export const UNKNOWABLE = '\uE000'

/** @type {(text: string) => string} */
export const shown = (text) => text.replaceAll(UNKNOWABLE, '')

/** @type {(path: string) => string} */
export function baseName(path) {
  const name = toLower(path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1))
  if (!name.includes('@') && !name.includes('.')) return name
  return (name[0] === '@' ? name : cut(name, '@')[0]).replace(/(?:\.bat)?(?:\.cmd)?(?:\.exe)?$/, '')
}

/** @type {(c: Command) => Args} */
export const argsOf = (c) => (c.parsed ??= readArgs(c.program, c.argv))

/** @type {(c: Command) => Args} */
export const ownArgs = (c) => (runsOthers(argsOf(c).leaf) ? readArgs(c.program, c.argv, { unwrap: true }) : argsOf(c))

/** @type {(c: Command, a: Args) => string} */
export const workDir = (c, a) => valuesOf(a, 'dir').reduce(within, c.scope.dir)

/** @type {(c: Command) => string} */
export const dirOfCommand = (c) => shown(workDir(c, ownArgs(c))) || '.'

/** @type {(newest: Variable | undefined, name: string) => string | undefined} */
export function variableIn(newest, name) {
  while (newest && newest.name !== name) newest = newest.older
  return newest?.value
}

/** @type {(c: Command) => Record<string, string>} */
export function envOf(c) {
  const all = new Map()
  for (let at = c.scope.env; at; at = at.older) if (!all.has(at.name)) all.set(at.name, at.value)
  return Object.fromEntries([...all].flatMap(([name, value]) => (value === undefined ? [] : [[name, shown(value)]])))
}

/** @type {(name: string) => string} */
export function withFolder(name) {
  const [first] = cut(name, '/')
  return (first.includes('$') ? (FOLDER_VARIABLES[shown(first)] ?? first) : first) + name.slice(first.length)
}

/** @type {(dir: string, name: string) => string} */
export function within(dir, name) {
  name = withFolder(name)
  return dir === '' || /^(?:[/~]|[A-Za-z]:[/\\])/.test(name) ? name : `${dir}/${name}`
}

/** @type {(c: Command) => string} */
export const commandText = ({ path, argv }) => shown([path, ...argv].join(' '))
