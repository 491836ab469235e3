import { among, trimEnd, withoutSuffix } from '../js/lib/strings.js'
import { applies, findFlag, isFlagLike, operandsOf, readArgs, valuesOf } from './args.js'
import { baseName, shown, UNKNOWABLE } from './command.js'
import { foundBy } from './find.js'
import { lookUp } from './table.js'
import { heredocText, wordNodes, wordsOf } from './word.js'

export const ANYTHING = '\uE000…'

/** @type {(list: string[], only: string) => string[]} */
export const orElse = (list, only) => (list.length > 0 ? list : [only])

/** @type {(args: string[], flag: RegExp) => string[]} */
export const pastFlags = (args, flag) => args.slice(args.concat('').findIndex((arg) => !flag.test(arg)))

/** @type {(text: string) => string} */
export const withBreaks = (text) => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t')

/**
 * Gives the output of the commands that people pipe into a shell or into xargs.
 * @type {(words: string[], stdin: Stdin) => string}
 */
export function printed(words, stdin) {
  const name = baseName(words[0] ?? '')
  const args = words.slice(1)
  if (name === 'cat' && args.length === 0 && stdin.given) return stdin.text
  if (name === 'echo') return withBreaks(pastFlags(args, /^-(?:e|n|en|ne)$/).join(' '))
  if (name === 'printf' && args[0] !== undefined) return args[0].includes('%') ? args.slice(1).join('\n') : withBreaks(args[0])
  if (name === 'find' || name === 'gfind') return UNKNOWABLE + foundBy(args).join(' ')
  if (name !== 'ls') return UNKNOWABLE + listedBy(lookUp(name), args).join(' ')
  const listed = args.filter((arg) => !isFlagLike(arg))
  return UNKNOWABLE + orElse(listed, '*').join(' ')
}

/** @type {(program: Program, args: string[]) => string[]} */
function listedBy(program, args) {
  if (!program.traits.lists && program.name !== 'git') return []
  const a = readArgs(program, args)
  if (!applies(a, a.leaf.traits.lists)) return []
  const dirs = operandsOf(a.words)
  if (a.leaf.traits.skip && valuesOf(a, 'skip').length === 0 && !findFlag(a, '--files')) dirs.shift()
  return orElse(dirs.slice(0, 32), '.').map((dir) => (dir[0] === '*' ? `./**/${dir}` : `${withoutSuffix(dir, '/')}/…`))
}

/**
 * Gives what $(…) stands for. Only a guess looks into its output, unless that is written out.
 * @type {(r: Reader, statements: Syntax[]) => string}
 */
export function substitutionOf(r, statements) {
  const call = statements.length === 1 ? statements[0]?.command : undefined
  const args = call?.kind === 'call' ? wordNodes(call) : []
  if (args.length === 0 || args.some(hasSubstitution)) return ANYTHING
  const words = wordsOf(r, args)
  const line = words.join(' ')
  const [redirect, other] = statements[0]?.children ?? []
  const body = redirect?.children[1]
  if (line === 'cat' && body && !other && !hasSubstitution(body)) return trimEnd(heredocText(r, body), among('\n'))
  if (line === 'pwd') return `${UNKNOWABLE}$PWD`
  if (line === `dirname ${UNKNOWABLE}$PWD`) return `${UNKNOWABLE}$PWD/..`
  if (line === 'git rev-parse --show-toplevel') return `${UNKNOWABLE}$CLAUDE_PROJECT_DIR`
  if (/^mktemp(?: -d)?$|^mktemp -d(?: -)?t /.test(line)) return `${UNKNOWABLE}$TMPDIR/…`
  return (r.guessing && words.length > 0 && shown(printed(words, { text: '' }))) || ANYTHING
}

/** @type {(word: Syntax) => boolean} */
const hasSubstitution = (word) =>
  word.children.some((part) => part.kind === 'output' || (part.kind === 'double' && hasSubstitution(part)))
