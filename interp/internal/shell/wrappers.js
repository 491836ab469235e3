import { splitAtSpaces } from '../js/lib/strings.js'
import { limits } from '../js/tables.js'
import { applies, findFlag, isFlagLike, operandsOf, valuesOf } from './args.js'
import { followCmd, followPowerShell } from './cmd.js'
import { guessCommandsIn } from './code.js'
import { argsOf, baseName, ownArgs, shown, UNKNOWABLE, within, workDir } from './command.js'
import { foundBy } from './find.js'
import { addCommand, readScript } from './line.js'
import { isRiskyFlag } from './match.js'
import { ANYTHING } from './output.js'
import { lookUp, runsOthers, UNKNOWN } from './table.js'
import { ASSIGNMENT, pastAssignments, setEnv } from './variables.js'
import { guess, inSubshell, isSameWords, nested } from './walk.js'

/**
 * Adds a command, and whatever it runs in turn.
 * @type {(r: Reader, words: string[], stdin: Stdin) => void}
 */
export function runCommand(r, words, stdin) {
  if (words.length === 0) return
  r.wrapped += words.length
  if (r.wrapped > limits.MaxParsedBytes) return void (r.gaveUp = true)
  const c = addCommand(r, words)
  if (stdin.given) c.stdin = stdin.text
  nested(r, () => followCommand(r, c, stdin))
  c.isTransparent = Boolean(c.program.traits.harmless) && r.commands[c.index + 1]?.isGuess === false
}

/** @type {(r: Reader, c: Command, stdin: Stdin) => void} */
function followCommand(r, c, stdin) {
  const { name, argv } = c
  if (name.includes(UNKNOWABLE)) {
    // As in $SUDO rm, it may come to nothing, or to a wrapper.
    r.isOpaque = true
    return argv.length > 1 && /^-[a-z]*c$/.test(argv[0] ?? '')
      ? guess(r, () => readScriptWith(r, argv.slice(1)))
      : runCommand(r, argv, stdin)
  }
  if (name === 'cd' || name === 'pushd' || name === 'popd') {
    const to = operandsOf(argsOf(c).words).at(-1) ?? '~'
    const { dir, lastDir } = r.scope
    const cd = to === '-' || name === 'popd' ? undefined : { from: dir, to: within(dir, to), index: c.index }
    return void (r.scope = { ...r.scope, dir: cd?.to ?? lastDir, lastDir: dir, cd })
  }
  if (name === 'unset') return argv.forEach((variable) => setEnv(r, variable, undefined))
  if (name === 'source' || name === '.') return followScriptFile(r, c, argv, stdin)
  if (name === 'find') return followFind(r, argv)
  if (name === 'cmd') return inSubshell(r, () => followCmd(r, argv))
  if (name === 'pwsh') return inSubshell(r, () => followPowerShell(r, c, stdin))
  if (name === 'python') {
    const at = argv.indexOf('-m')
    return at >= 0 && argv.slice(0, at).every((arg) => arg[0] === '-')
      ? runCommand(r, argv.slice(at + 1), stdin)
      : interpret(r, c, stdin)
  }
  if (c.program === UNKNOWN) return searchWords(r, argv, stdin)
  if (name === 'eval') return unwrap(r, c, stdin)
  inSubshell(r, () => followTraits(r, c, stdin))
}

/**
 * Reads the script of sh -c, which the values of $0, $1 and so on may follow.
 * @type {(r: Reader, args: string[]) => void}
 */
function readScriptWith(r, [script = '', , ...values]) {
  const names = values.length > 0 ? ['@', ...values.slice(0, 9).map((_, i) => String(i + 1))] : []
  names.forEach((name, i) => r.variables.set(name, String(values[Math.max(i - 1, 0)])))
  readScript(r, script)
  names.forEach((name) => r.variables.delete(name))
}

/** @type {(r: Reader, c: Command, stdin: Stdin) => void} */
function followTraits(r, c, stdin) {
  const p = c.program.subcommands ? argsOf(c).leaf : c.program
  const { also, remote, mayrun, code, checks, fed } = p.traits
  if (also) guessSynonym(r, c, String(also[0]).split('+'), stdin)
  if (remote) r.scope = { ...r.scope, isRemote: true }
  if (c.argv.length === 2 && checks?.includes(String(c.argv[0]))) return
  if (mayrun) {
    r.scope = { ...r.scope, dir: workDir(c, argsOf(c)) }
    searchWords(r, c.argv.slice(pastSubcommands(c)), stdin)
  } else if (runsOthers(p)) {
    if (r.scope.isRemote || p.traits.guess) guess(r, () => unwrap(r, c, stdin))
    else unwrap(r, c, stdin)
  } else if (code) {
    interpret(r, c, stdin)
  } else if (fed && stdin.substitutions && stdin.substitutions[0] < stdin.substitutions[1]) {
    c.scope = { ...c.scope, from: stdin.substitutions }
  }
}

/** @type {(r: Reader, c: Command, stdin: Stdin) => void} */
function interpret(r, c, stdin) {
  const [code] = valuesOf(argsOf(c), 'code')
  const script = argsOf(c).words.find((word) => !word.isValue)
  if (code !== undefined) {
    getsScript(c, code, stdin)
    guessCommandsIn(r, code)
  } else if (script) {
    getsScript(c, c.argv[script.index] ?? '', stdin)
    guessScript(r, c.argv.slice(script.index))
  }
}

/** @type {(r: Reader, words: string[]) => void} */
export function guessScript(r, words) {
  const name = baseName(words[0] ?? '')
  if (lookUp(name) === UNKNOWN && /[./]/.test(words[0] ?? '') && !name.includes(UNKNOWABLE))
    guess(r, () => (addCommand(r, words).isScript = true))
}

/** @type {(c: Command) => number} */
const pastSubcommands = (c) => (argsOf(c).words.findLast((word) => word.isSubcommand)?.index ?? -1) + 1

/** @type {(r: Reader, c: Command, head: string[], stdin: Stdin) => void} */
function guessSynonym(r, c, [program = '', ...subcommands], stdin) {
  const first = argsOf(c).words.find((word) => word.isSubcommand)?.index ?? 0
  const argv = [...c.argv.slice(0, first), ...subcommands, ...c.argv.slice(pastSubcommands(c))]
  // Two commands that are synonyms of each other must not be guessed for ever.
  if (c.index === 0 || !isSameWords(r.commands[c.index - 1]?.argv ?? [], argv))
    guess(r, () => runCommand(r, [program, ...argv], stdin))
}

/**
 * Takes each of the first words for the start of a command, so that a wrapper which is not known hides nothing.
 * @type {(r: Reader, args: string[], stdin: Stdin) => void}
 */
function searchWords(r, args, stdin) {
  if (r.searching) return
  r.searching = true
  let starts = 0
  for (const [i, arg] of args.entries()) {
    if (isFlagLike(arg) || /[ \n=\uE000]/.test(arg)) continue
    if (++starts > 32) break
    guess(r, () => {
      let first = i
      while (ASSIGNMENT.test(args[first - 1] ?? '')) first--
      pastAssignments(r, args.slice(first, i))
      const p = lookUp(baseName(arg))
      if (p === UNKNOWN) addCommand(r, args.slice(i))
      else if (!p.traits.commonword) runCommand(r, args.slice(i), stdin)
    })
  }
  r.searching = false
}

/**
 * Follows a program that is given a command to run.
 * @type {(r: Reader, c: Command, stdin: Stdin) => void}
 */
function unwrap(r, c, stdin) {
  const a = ownArgs(c)
  const { traits, parent } = a.leaf
  if (applies(a, traits.quiet)) return
  r.doesMore ||= Boolean(traits.harmless) && a.flags.some((flag) => isRiskyFlag(a, flag))
  r.scope = { ...r.scope, dir: workDir(c, a) }
  const scriptFlag = traits.script?.map((name) => findFlag(a, name)).find(Boolean)
  if (scriptFlag) {
    // What follows the script may be more of it, as with env -S and pwsh -Command.
    const at = c.argv.indexOf(scriptFlag.value ?? '')
    readScript(r, [scriptFlag.value ?? '', ...(at < 0 || parent ? [] : c.argv.slice(at + 1))].join(' '))
  } else if (traits.shell && findFlag(a, '-c') && a.rest[0] !== undefined) {
    getsScript(c, a.rest[0], stdin)
    readScriptWith(r, a.rest)
  } else if (traits.shell) {
    followScriptFile(r, c, findFlag(a, '-s') || a.rest.length === 0 ? ['-'] : a.rest, stdin)
  } else if (traits.evals && c.name === 'trap') {
    readScript(r, a.rest[0] ?? '')
  } else if (traits.evals) {
    getsScript(c, a.rest.join(' '), stdin)
    readScript(r, a.rest.join(traits.each ? '\n' : ' '))
  } else if (traits.wraps) {
    const words = pastAssignments(r, a.rest)
    runCommand(r, words, stdin)
    const items = c.name === 'xargs' && stdin.given ? splitAtSpaces(shown(stdin.text)) : []
    if (items.length > 0) guessWith(r, words, findFlag(a, '-I')?.value || '{}', items)
  }
}

/**
 * Notes that sh -c "$(curl …)" is fed by curl, just as in a pipeline.
 * @type {(c: Command, script: string, stdin: Stdin) => void}
 */
export function getsScript(c, script, stdin) {
  const from = stdin.substitutions ?? [0, 0]
  if (script === ANYTHING) Object.assign(c, { scope: { ...c.scope, from }, getsCode: from[0] < from[1] })
}

/** @type {(r: Reader, c: Command, args: string[], stdin: Stdin) => void} */
function followScriptFile(r, c, args, stdin) {
  if ((args[0] === '-' || args[0] === '/dev/stdin') && stdin.given) return readScript(r, stdin.text)
  if (args[0] !== ANYTHING) return guessScript(r, args)
  r.isOpaque = true
  getsScript(c, ANYTHING, stdin)
}

/** @type {(r: Reader, args: string[]) => void} */
function followFind(r, args) {
  const files = foundBy(args)
  for (let at = 0; at < args.length; at++) {
    if (!/^-(?:exec|ok)(?:dir)?$/.test(args[at] ?? '')) continue
    const start = ++at
    while (at < args.length && args[at] !== ';' && args[at] !== '+') at++
    const words = args.slice(start, at)
    inSubshell(r, () => runCommand(r, words, { text: '' }))
    if (words.join(' ').includes('{}')) guessWith(r, words, '{}', files)
  }
}

/**
 * Runs a command with items in the place of its placeholder, or else at its end.
 * @type {(r: Reader, words: string[], placeholder: string, items: string[]) => void}
 */
function guessWith(r, words, placeholder, items) {
  if (r.guessing || words.length === 0) return
  if (!words.includes(placeholder) && words.join(' ').includes(placeholder)) {
    for (const item of items.slice(0, limits.MaxShellRounds)) {
      const filled = words.map((word) => word.split(placeholder).join(item))
      guess(r, () => runCommand(r, filled, { text: '' }))
    }
    return
  }
  const at = [...words, placeholder].indexOf(placeholder)
  guess(r, () => runCommand(r, [...words.slice(0, at), ...items, ...words.slice(at + 1)], { text: '' }))
}
