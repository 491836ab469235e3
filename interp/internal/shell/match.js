import { cut } from '../js/lib/strings.js'
import { NOT_A_FILE } from '../js/tables.js'
import { applies, findFlag, operandsOf, readArgs, valuesOf } from './args.js'
import { argsOf, baseName, variableIn } from './command.js'
import { splitChangedFiles } from './files.js'
import { fits, fitsAnyCase, fitsWord, programGlob } from './pattern.js'
import { findProgram } from './table.js'
import { unescaped } from './word.js'

/** @type {(line: Line, patterns: Pattern[]) => Command[]} */
export function findAll({ commands }, patterns) {
  /** @type {Map<Pattern, Command[]> | undefined} The commands that each earlier stage of a pipeline matches. */
  let feeders
  /** @type {(p: Pattern, c: Command) => boolean} */
  const matchesPipeline = (p, c) => {
    const { from } = p
    if (!matchesCommand(p, c)) return false
    if (!from) return true
    const found = (feeders ??= new Map()).get(from) ?? commands.filter((other) => matchesPipeline(from, other))
    feeders.set(from, found)
    const [start, end] = c.scope.from
    return start < end && found.some((/** @type {Command} */ { index }) => start <= index && index < end)
  }
  return commands.filter((c) => patterns.some((p) => matchesPipeline(p, c)))
}

/**
 * Leaves out the commands that exceptions take out. One that changes several files is not taken out for the sake of some of them.
 * @type {(line: Line, commands: Command[], exceptions: Pattern[]) => Command[]}
 */
export function withoutExcepted(line, commands, exceptions) {
  const isNamed = (/** @type {string} */ file) =>
    exceptions.some((p) => p.variants.some(({ words }) => words.slice(1).some((word) => fitsWord(p, word, file))))
  const matched = new Set(findAll(line, exceptions))
  return commands.filter((c) => {
    if (!matched.has(c)) return true
    const [files, bare] = splitChangedFiles(c)
    return !files.every(isNamed) && !exceptions.some((p) => matchesCommand(p, bare))
  })
}

/**
 * Reports whether the line does nothing but run commands that the patterns match, so that it is fit to be approved unseen.
 * @type {(line: Line, patterns: Pattern[]) => boolean}
 */
export function runsOnly({ commands, isOpaque, doesMore }, patterns) {
  const isApproved = (/** @type {Command} */ c) =>
    c.isGuess || (c.isTransparent && isInstalled(c.path)) || patterns.some((p) => !p.from && approves(p, c))
  return !isOpaque && !doesMore && commands.length > 0 && commands.every(isApproved)
}

/**
 * A pattern may name a cmdlet or its equivalent.
 * @type {(p: Pattern, c: Command) => boolean}
 */
function approves(p, c) {
  if (!c.equivalent) return matchesCommand(p, c, true)
  const a = argsOf(c.equivalent)
  return matchesCommand(p, c.equivalent, true) || (matchesCommand(p, c, true) && !isRisky(a, { ...a, flags: [], words: [] }))
}

/** @type {(path: string) => boolean} */
export const isInstalled = (path) => /^(?:(?:\/usr|\/usr\/local|\/opt\/homebrew)?\/bin\/)?[^/]*$/.test(path)

/**
 * When strict, doubt counts against the match.
 * @type {(p: Pattern, c: Command, isStrict?: boolean) => boolean}
 */
function matchesCommand(p, c, isStrict = false) {
  if (!p.variants.some((variant) => matchesVariant(p, variant, c, isStrict))) return false
  return p.env.every((choices) =>
    choices.some((choice) => {
      const [name] = cut(choice, '=')
      const value = variableIn(c.scope.env, name)
      return value !== undefined && fits(p, choice, `${name}=${value}`)
    }),
  )
}

/** @type {(p: Pattern, variant: Variant, c: Command, isStrict: boolean) => boolean} */
function matchesVariant(p, variant, c, isStrict) {
  const first = variant.words[0] ?? ''
  if (variant.name === undefined) {
    const name = baseName(unescaped(first))
    variant.name = p.globs.has(programGlob(first)) ? null : (findProgram(name)?.name ?? name)
  }
  if (variant.name === null ? !fits(p, programGlob(first), baseName(c.path)) : variant.name !== c.name) return false
  // A version or a scope makes it another package, whatever its program is called.
  if (isStrict && (!isInstalled(c.path) || c.path.includes('@')) && first !== c.path) return false
  const have = argsOf(c)
  const want =
    (variant.wanted ??= new Map()).get(have.leaf) ?? readArgs(c.program, variant.words.slice(1), { flagsOf: have.leaf })
  variant.wanted.set(have.leaf, want)
  const hasFlags = want.flags.every((/** @type {Flag} */ wanted) => have.flags.some((flag) => matchesFlag(p, wanted, flag)))
  return hasFlags && !(isStrict && isRisky(have, want)) && matchesWords(p, want.words, c, isStrict)
}

/**
 * Reports whether a command can run or write more than a pattern shows.
 * @type {(have: Args, want: Args) => boolean}
 */
export function isRisky(have, want) {
  const { output, risky } = have.leaf.traits
  const operands = operandsOf(have.words)
  if (have.flags.some((flag) => isRiskyFlag(have, flag) && !findFlag(want, flag.name))) return true
  if (output && operands.length > Math.max(operandsOf(want.words).length, 1)) return true
  if (!risky) return false
  return [...valuesOf(have, 'skip'), ...operands.slice(0, 1)].some((script) => new RegExp(String(risky.at(-1))).test(script))
}

/** @type {(a: Args, flag: Flag) => boolean} */
export function isRiskyFlag(a, { name, spec, value = '' }) {
  const { writes, deletes } = a.leaf.traits
  if (writes?.includes(name) || deletes?.includes(name) || spec?.isRisky) return true
  return applies(a, spec?.roles.write) && value !== '-' && !NOT_A_FILE.test(value)
}

/** @type {(p: Pattern, want: Flag, have: Flag) => boolean} */
function matchesFlag(p, want, have) {
  if (p.globs.has(want.text) && (fits(p, want.text, have.text) || fits(p, want.text, have.spelling))) return true
  if (!fits(p, want.name, have.name)) return false
  // --dry-run=false is no dry run.
  if (want.value === undefined) return !p.isAnywhere || (have.value !== 'false' && have.value !== 'none')
  const value = have.value ?? (have.next || undefined)
  if (value === undefined) return false
  return fitsWord(p, want.value, value) || (Boolean(have.spec?.roles.anycase) && fitsAnyCase(p, want.value, value))
}

/** @type {(p: Pattern, wanted: Word[], c: Command, isStrict: boolean) => boolean} */
function matchesWords(p, wanted, c, isStrict) {
  const have = argsOf(c)
  let { words } = have
  return wanted.every((want, i) => {
    // "--context prod" also matches --context=prod when the flag is not known.
    const value = want.after ? findFlag(have, want.after)?.value : undefined
    if (value !== undefined && fits(p, want.text, value)) return true
    const isInPlace = (/** @type {Word} */ word) => (word.afterDashes || !want.afterDashes) && !(isStrict && word.isValue)
    const isWanted = (/** @type {Word} */ { text, usual }) =>
      fitsWord(p, want.text, text) || fits(p, want.usual, usual) || (have.leaf.traits.anycase && fitsAnyCase(p, want.text, text))
    const at = words.findIndex((word) => isInPlace(word) && isWanted(word))
    if (at < 0) return false
    const between = words.slice(0, at).filter((word) => !word.isValue && (isStrict || !word.maybeValue)).length
    const isSubcommand = i === 0 && !want.after && c.program.subcommands && !p.isAnywhere
    const isInGroup = between === 1 && c.program.traits.groups && !want.isSubcommand
    words = words.slice(at + 1)
    // To approve, "gh pr view" must not be found in "gh pr merge view".
    return between === 0 || !(isStrict || (isSubcommand && !isInGroup))
  })
}
