import { withoutSuffix } from '../js/lib/strings.js'
import { applies, findFlag, isFlagLike, operandsOf, valuesOf } from './args.js'
import { argsOf, baseName, newCommand, shown, UNKNOWABLE } from './command.js'
import { wordsOf } from './word.js'

export const ANYTHING = '\uE000…'

/** @type {(list: string[], only: string) => string[]} */
export const orElse = (list, only) => (list.length > 0 ? list : [only])

/** @type {(args: string[], flag: RegExp) => string[]} */
const pastFlags = (args, flag) => args.slice(args.concat('').findIndex((arg) => !flag.test(arg)))

/**
 * Gives the output of the commands that people pipe into a shell or into xargs.
 * @type {(words: string[], stdin: Stdin) => string}
 */
export function printed(words, stdin) {
  const name = baseName(words[0] ?? '')
  const args = words.slice(1)
  const withBreaks = (/** @type {string} */ text) => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t')
  if (name === 'cat' && args.length === 0 && stdin.given) return stdin.text
  if (name === 'echo') return withBreaks(pastFlags(args, /^-(?:e|n|en|ne)$/).join(' '))
  if (name === 'printf' && args[0] !== undefined) return args[0].includes('%') ? args.slice(1).join('\n') : withBreaks(args[0])
  return (
    UNKNOWABLE +
    (name === 'find' ? foundBy(args) : name === 'ls' ? args.filter((arg) => !isFlagLike(arg)) : listedBy(newCommand(words))).join(
      ' ',
    )
  )
}

/** @type {(c: Command) => string[]} */
function listedBy(c) {
  if ((!c.program.traits.lists && c.name !== 'git') || !applies(argsOf(c), argsOf(c).leaf.traits.lists)) return []
  const a = argsOf(c)
  const dirs = operandsOf(a.words).slice(
    a.leaf.traits.skip && valuesOf(a, 'skip').length === 0 && !findFlag(a, '--files') ? 1 : 0,
  )
  return orElse(dirs.slice(0, 32), '.').map((dir) => (dir[0] === '*' ? `./**/${dir}` : `${withoutSuffix(dir, '/')}/…`))
}

/**
 * Gives wildcards for the files that find would list.
 * @type {(args: string[]) => string[]}
 */
export function foundBy(args) {
  args = pastFlags(args, /^-[HLP]$/)
  const end = [...args, '-'].findIndex((arg) => arg[0] === '-' || arg === '(' || arg === '!')
  const tests = args.slice(end)
  /** @type {string[]} */
  const names = []
  let below = '/**/'
  let unnamed = '*'
  for (const [i, test] of tests.entries()) {
    const value = tests[i + 1] ?? ''
    if (test === '-empty') return []
    if (test === '-type' && value === 'd') unnamed = ''
    if (test === '-maxdepth' && value === '1') below = '/'
    const isWanted = tests[i - 1] !== '!' && tests[i - 1] !== '-not' && tests[i + 2] !== '-prune'
    if (/^-i?(?:name|path)$/.test(test) && isWanted) names.push(value.replace(/^(?:\.\/)?(?:\*\/)?/, ''))
  }
  return orElse(args.slice(0, Math.min(end, 32)), '.').flatMap((root) =>
    orElse(names.slice(0, 32), unnamed).map((name) => withoutSuffix(root + below + name, below)),
  )
}

/**
 * Gives what $(…) stands for. Only a guess looks into its output.
 * @type {(r: Reader, statements: Syntax[]) => string}
 */
export function substitutionOf(r, statements) {
  const call = statements.length === 1 ? statements[0]?.command : undefined
  const args = call?.kind === 'call' ? call.children.filter((child) => child.kind === 'word') : []
  if (args.length === 0 || args.some(hasSubstitution)) return ANYTHING
  const words = wordsOf(r, args)
  const line = words.join(' ')
  if (line === 'pwd') return `${UNKNOWABLE}$PWD`
  if (line === `dirname ${UNKNOWABLE}$PWD`) return `${UNKNOWABLE}$PWD/..`
  if (line === 'git rev-parse --show-toplevel') return `${UNKNOWABLE}$CLAUDE_PROJECT_DIR`
  if (line === 'mktemp' || line === 'mktemp -d') return `${UNKNOWABLE}$TMPDIR/…`
  return (r.guessing && words.length > 0 && shown(printed(words, { text: '' }))) || ANYTHING
}

/** @type {(word: Syntax) => boolean} */
const hasSubstitution = (word) =>
  word.children.some((part) => part.kind === 'output' || (part.kind === 'double' && hasSubstitution(part)))
