import { cut, toLower } from '../js/lib/strings.js'
import { flagOf, inherits, subcommandOf } from './table.js'

/** @type {(word: string) => boolean} */
export const isFlagLike = (word) => word[0] === '-' || word[0] === '+'

/** @type {(a: Args, name: string | undefined) => Flag | undefined} */
export const findFlag = (a, name) => a.flags.find((flag) => flag.name === name)

/** @type {(a: Args, conditions: string[] | undefined) => boolean} */
export const applies = (a, conditions) => conditions?.some((name) => name === '' || findFlag(a, name)) ?? false

/** @type {(a: Args, role: string) => string[]} */
export const valuesOf = (a, role) =>
  a.flags.filter(({ spec, value }) => value !== undefined && applies(a, spec?.roles[role])).map(({ value }) => String(value))

/** @type {(words: Word[]) => string[]} */
export const operandsOf = (words) =>
  words.filter((word) => !word.isSubcommand && !word.isValue && word.text).map((word) => word.text)

/**
 * Sorts arguments into flags and words. flagsOf is given for a pattern, and unwrap stops where a wrapped command begins.
 * @type {(program: Program, argv: string[], how?: { flagsOf?: Program, unwrap?: boolean }) => Args}
 */
export function readArgs(program, argv, { flagsOf, unwrap } = {}) {
  /** @type {Args} */
  const a = { leaf: program, flags: [], words: [], rest: [] }
  let at = 0
  let own = 0
  let after = ''
  let flagsOver = false
  let descending = true
  while (at < argv.length) {
    const arg = String(argv[at++])
    const { traits } = a.leaf
    const isFlag = !flagsOver && arg.length > 1 && (arg[0] === '-' || (arg[0] === '+' && traits.shell))
    if (unwrap && !isFlag && (traits.wraps || traits.evals || traits.shell)) {
      const ownWords = Number(traits.wraps?.join('') ?? 0) + Number(traits.evals?.join('') ?? 0)
      if (++own > ownWords) return { ...a, rest: argv.slice(at - 1) }
    }
    if (isFlag && arg === '--') {
      a.flags.push({ name: arg, spelling: arg, text: arg })
      flagsOver = true
      after = ''
    } else if (isFlag) {
      const next = argv[at]
      const last = readFlag(a, `-${arg.slice(1)}`, next, flagsOf)
      after = last.next === undefined ? '' : last.name
      if (!last.takesNext || next === undefined) continue
      at++
      if (!isFlagLike(next) && !flagsOf && !a.leaf.parent && !a.leaf.subcommands)
        a.words.push({ text: next, usual: next, index: 0, isValue: true })
    } else if (!descending || arg[0] !== '+' || !traits.toolchain) {
      const sub = descending ? subcommandOf(a.leaf, arg) : undefined
      if (sub) a.leaf = sub
      else descending &&= after !== ''
      a.words.push({
        text: arg,
        usual: sub?.name ?? arg,
        after,
        index: at - 1,
        afterDashes: flagsOver,
        isSubcommand: Boolean(sub),
        maybeValue: !sub && descending,
      })
      after = ''
    }
  }
  return a
}

/**
 * Reads one argument's flags, and returns the last.
 * @type {(a: Args, text: string, next: string | undefined, flagsOf: Program | undefined) => Flag & { takesNext: boolean }}
 */
function readFlag(a, text, next, flagsOf) {
  const specOf = (/** @type {string} */ spelling) =>
    flagOf(a.leaf, spelling, false) ?? (flagsOf && flagOf(flagsOf, spelling, true))
  const addFlag = (/** @type {string} */ spelling, /** @type {string | undefined} */ value = undefined) => {
    const spec = specOf(spelling)
    const takesNext = value === undefined && Boolean(spec?.takesValue) && !spec?.roles.attached
    const flag = {
      name: spelling,
      spelling,
      text,
      spec,
      takesNext,
      value: takesNext ? next : value,
      next: spec || value !== undefined ? undefined : next,
    }
    for (const name of spec?.means ?? [spelling]) a.flags.push({ ...flag, name })
    return flag
  }
  const isLong = text.startsWith('--')
  if (a.leaf.traits.cmdlet && !isLong) return addFlag(...cut(toLower(text), '='))
  if (inherits(a.leaf, 'single')) return addFlag(...cut(isLong ? text.slice(1) : text, '='))
  if (isLong || /^-\d+$/.test(text)) return addFlag(...cut(text, '='))
  for (let at = 1; ;) {
    const spelling = `-${String.fromCodePoint(text.codePointAt(at) ?? 0)}`
    const rest = text.slice((at += spelling.length - 1))
    if (rest[0] === '=' || (rest && specOf(spelling)?.takesValue)) return addFlag(spelling, rest.replace(/^=/, ''))
    // From a wildcard on, a pattern's flag is no longer a bundle of letters.
    if (flagsOf && rest && /[*?[]/.test(spelling + rest[0]) && hasWildcard(text)) return addFlag(text)
    const flag = addFlag(spelling)
    if (!rest) return flag
  }
}

/** @type {(glob: string) => boolean} */
export const hasWildcard = (glob) => /[*?]|\[[^]*\]/.test(glob.replace(/\\[^]/g, ''))
