import { baseOf } from '../js/lib/path.js'
import { cut, withoutPrefix, withoutSuffix } from '../js/lib/strings.js'
import { LEFT_OUT_PATH, NOT_A_FILE, SHELL_URL, USING_FLAG } from '../js/tables.js'
import { DELETE, GUESS, READ, TOP, USE, WRITE } from '../paths/file.js'
import { applies, findFlag, operandsOf, readArgs, valuesOf } from './args.js'
import { filesInCode } from './code.js'
import { argsOf, ownArgs, shown, within, workDir } from './command.js'
import { foundBy } from './find.js'
import { addMishaps } from './mishaps.js'
import { orElse } from './output.js'
import { UNKNOWN } from './table.js'

/**
 * Lists the files that the line redirects to or from, and those that it names to programs.
 * @type {(line: Line) => NamedFile[]}
 */
export function filesOfLine(line) {
  const files = line.redirects.slice()
  line.commands.forEach((c) => {
    const { named, dir } = namedBy(c)
    named.forEach((file) => {
      if (c.isLoaded) file.access |= USE
      if (!SHELL_URL.test(file.path)) addFile(files, c.scope, dir, { ...file, index: c.index })
      if (file.access & DELETE) addMishaps(files, line, c, dir, { ...file, index: c.index })
    })
  })
  return files.filter((file) => !isFilledIn(line, file.path))
}

/**
 * Reports whether text has a loop's variable in it. Such text is left out, as the line also has it with each value filled in.
 * @type {(line: Line, text: string) => boolean}
 */
export const isFilledIn = ({ looped }, text) =>
  looped.length > 0 && (text.match(/\$\w+/g) ?? ['']).some((name) => looped.includes(name))

/** @type {(files: NamedFile[], scope: Scope, dir: string, file: NamedFile) => void} */
export function addFile(files, scope, dir, file) {
  const path = withoutPrefix(file.path, 'file://')
  const access = scope.isRemote ? file.access & ~(WRITE | DELETE) : file.access
  if (!(access & (READ | WRITE)) || ['', '-', '{}', '…'].includes(shown(path)) || NOT_A_FILE.test(shown(path))) return
  const followsLink = Boolean(access & DELETE) && (file.followsLink || /(?:^|\/)\.?$/.test(path))
  const full = shown(within(dir, path))
  const isSpared = (file.missing && !file.isMishap) || (access & WRITE && full === scope.missing)
  files.push({
    ...file,
    access,
    path: full,
    missing: isSpared ? full : file.missing,
    name: shown(file.name ?? ''),
    hasWildcard: /[*?[]/.test(path),
    followsLink,
  })
}

/** @type {(access: number, paths: string[]) => NamedFile[]} */
const filesWith = (access, paths) => paths.map((path) => ({ path, access }))

/** @type {(diff: string) => string[]} */
const patchedFiles = (diff) =>
  Array.from(diff.matchAll(/(?:^|\n)(?:\+\+\+|---) (?:[ab]\/)?([^\t\n]+)/g), (match) => String(match[1]))

/**
 * Lists what a command's arguments name, URLs too, and the folder from which that counts.
 * @type {(c: Command) => { named: NamedFile[], dir: string }}
 */
export function namedBy(c) {
  if ((c.isGuess || c.equivalent) && c.program === UNKNOWN) return { named: [], dir: '' }
  const a = fileArgs(c)
  const attached = valuesOf(a, 'form').map((value) => /^[\w.-]*(?:=?@|=<)([^;@]*)[^]/.exec(`${value}@`)?.[1] ?? '')
  const files = [
    filesWith(READ, valuesOf(a, 'read')),
    filesWith(READ | USE, valuesOf(a, 'use')),
    filesWith(WRITE, valuesOf(a, 'write')),
    filesWith(READ, attached),
  ]
  if (a.leaf.traits.code) files.push(filesInCode([...valuesOf(a, 'code'), c.stdin].join('\n')))
  if (a.leaf.traits.patch) files.push(filesWith(WRITE, patchedFiles(c.stdin)))
  const { traits } = withOperands(a.leaf)
  if (traits.fetches) files.push(filesWith(READ, operandsOf(a.words)).filter(({ path }) => path.startsWith('file://')))
  else if (c.name === 'find' && findFlag(a, '-delete')) files.push(filesWith(WRITE | DELETE, foundBy(c.argv)))
  else if (traits.shell && !findFlag(a, '-c')) files.push(filesWith(READ, a.rest))
  else if (!applies(a, traits.nofiles) && !traits.wraps && !traits.evals && !traits.shell) files.push(operandFiles(a))
  return { named: files.flat(), dir: workDir(c, a) }
}

/**
 * Returns the operands that a command such as rm changes, and the command without them.
 * @type {(c: Command) => [string[], Command]}
 */
export function splitChangedFiles(c) {
  const a = argsOf(c)
  const changesOperands = !withOperands(a.leaf).traits.target && accessOf(a) & WRITE
  const changed = new Set(changesOperands ? operandFiles(a).map((file) => file.path) : [])
  return [[...changed], { ...c, parsed: { ...a, words: a.words.filter((word) => word.isSubcommand || !changed.has(word.text)) } }]
}

/**
 * Reads the arguments of tar czf and dd if=x as the flags that they are.
 * @type {(c: Command) => Args}
 */
function fileArgs(c) {
  if (!c.program.traits.dashless) return ownArgs(c)
  const isKey = (/** @type {string} */ arg) => arg.includes('=') && c.program.flags.has(`-${cut(arg, '=')[0]}`)
  const argv = c.argv.map((arg, i) => (arg[0] !== '-' && (i === 0 || isKey(arg)) ? `-${arg}` : arg))
  return readArgs(c.program, argv)
}

/**
 * Returns the nearest program that says what it does with its operands, or else the leaf.
 * @type {(leaf: Program) => Program}
 */
function withOperands(leaf) {
  for (let at = /** @type {Program | undefined} */ (leaf); at; at = at.parent) {
    const { reads, writes, deletes, nofiles, wraps, evals } = at.traits
    if (reads || writes || deletes || nofiles || wraps || evals) return at
  }
  return leaf
}

/** @type {(a: Args) => number} */
function accessOf(a) {
  const { reads, writes, deletes } = withOperands(a.leaf).traits
  if (!reads && !writes && !deletes) return READ
  return (applies(a, reads) ? READ : 0) | (applies(a, writes) ? WRITE : 0) | (applies(a, deletes) ? WRITE | DELETE : 0)
}

/** @type {(a: Args) => NamedFile[]} */
function operandFiles(a) {
  const p = withOperands(a.leaf)
  const access = accessOf(a)
  const { traits } = p
  const operands = operandsOf(traits.dashes ? a.words.filter((word) => word.afterDashes || /\*|\/…$/.test(word.text)) : a.words)
  const hasMode = traits.modes && a.flags.some((flag) => !flag.spec && /^-[rwx]$/.test(flag.name))
  if (traits.skip && valuesOf(a, 'skip').length === 0 && !hasMode) operands.shift()
  /** @type {NamedFile[]} */
  const files = []
  let target = `${valuesOf(a, 'target').join('')}/`
  if (traits.target && target === '/' && operands.length > 1) target = operands.pop() + (operands.length > 1 ? '/' : '')
  else if ((traits.output || traits.archive) && operands.length > 1)
    files.push({ path: String(traits.output ? operands.pop() : operands.shift()), access: WRITE })
  else if (target === '/') target = ''
  const [base] = valuesOf(a, 'base')
  for (const operand of operands) {
    if (traits.target && target) files.push(copyOf(a, operand, target))
    const name = base === undefined ? operand : within(base, operand)
    const path = fileIn(p, name)
    files.push({ path, access: access | mannerOf(a, p, name), followsLink: Boolean(traits.follows) })
  }
  const globs = valuesOf(a, 'glob').filter((glob) => glob[0] !== '!')
  const searched = globs.flatMap((glob) =>
    orElse(operands, '.').map((dir) => ({ path: `${dir}/**/${glob}`, access: READ | mannerOf(a, p, glob) })),
  )
  const values = access === READ ? a.flags.flatMap(({ spec, value }) => (spec || value === undefined ? [] : [value])) : []
  return files.concat(
    searched,
    values.map((path) => ({ path, access: READ | GUESS | mannerOf(a, p, path) })),
  )
}

/**
 * Says whether one of a program's files is only used, and whether it is a guess.
 * @type {(a: Args, p: Program, name: string) => number}
 */
function mannerOf(a, p, name) {
  const { uses, queries, code } = p.traits
  const isUsing = a.flags.some((f) => !f.spec && (f.value === name || f.next === name) && USING_FLAG.test(f.name))
  return (isUsing || applies(a, uses) ? USE : 0) | (p === UNKNOWN || queries || code ? GUESS : 0)
}

/** Matches the host in host:path. */
const ON_SERVER = /^[^/:]{2,}:/

/** @type {(a: Args, source: string, target: string) => NamedFile} */
function copyOf(a, source, target) {
  const name = baseOf(source.replace(ON_SERVER, ''))
  const { mirrors, contents, spares } = a.leaf.traits
  const mirrored = contents || source.endsWith('/') || name === '.' ? '*' : name
  if (applies(a, mirrors) && !ON_SERVER.test(target))
    return { path: `${withoutSuffix(target, '/')}/${mirrored}`, access: WRITE | DELETE }
  const file = target.endsWith('/') ? { path: target + name } : { path: target, name }
  return { ...file, access: WRITE, missing: applies(a, spares) ? file.path : undefined }
}

/** @type {(p: Program, operand: string) => string} */
function fileIn(p, operand) {
  if (LEFT_OUT_PATH.test(operand)) return ''
  const [, name] = cut(operand, ':')
  if (name !== undefined && p.traits.revisions) return /^\.\.?\//.test(name) ? name : `${TOP}/${withoutPrefix(name, '/')}`
  return p === UNKNOWN ? operand.replace(/^(?:[\w.-]+=@?|@)/, '') : operand
}
