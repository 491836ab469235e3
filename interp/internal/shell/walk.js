import { limits, NOT_A_FILE, STEERS_PROGRAMS } from '../js/tables.js'
import { READ, WRITE } from '../paths/file.js'
import { UNKNOWABLE, variableIn } from './command.js'
import { captureOutput, missingAfter, whileMissing } from './effects.js'
import { addFile } from './files.js'
import { addCommand } from './line.js'
import { guessFor, guessWhile } from './loops.js'
import { printed, substitutionOf } from './output.js'
import { followExport, noteAssignment, setEnv } from './variables.js'
import { hasPlainName, heredocText, textOfWord, wordNodes, wordsOf } from './word.js'
import { runCommand } from './wrappers.js'

/** @type {(r: Reader, read: () => void) => void} */
export function nested(r, read) {
  if (r.nesting > limits.MaxNesting) return void (r.gaveUp = true)
  r.nesting++
  read()
  r.nesting--
}

/** @type {(r: Reader, read: () => void) => void} */
export function inSubshell(r, read) {
  const { scope } = r
  read()
  r.scope = scope
}

/**
 * Reads what the line may run. That is good enough to refuse by, and has no bearing on an approval.
 * @type {(r: Reader, read: () => void) => void}
 */
export function guess(r, read) {
  const { isOpaque, doesMore, guessing, scope } = r
  r.guessing = true
  read()
  Object.assign(r, { isOpaque, doesMore, guessing, scope })
}

/** @type {(r: Reader, from: Span) => void} */
const feedFrom = (r, from) => void (r.scope = r.scope.from === from ? r.scope : { ...r.scope, from })

/** @type {(r: Reader, nodes: Syntax[]) => void} */
export function walk(r, nodes) {
  nodes.forEach((node) => {
    if (node.kind === 'statement') {
      readStatement(r, node, { text: '' })
    } else if (node.kind === 'output' || node.kind === 'process') {
      inSubshell(r, () => walk(r, node.children))
    } else {
      const before = r.commands.length
      if (node.kind === 'assignment') noteAssignment(r, node)
      if (node.kind === 'items') {
        r.doesMore ||= STEERS_PROGRAMS.test(node.text)
        r.variables.delete(node.text)
      }
      walk(r, node.children)
      if (node.kind === 'assignment') captureOutput(r, [before, r.commands.length])
    }
  })
}

/**
 * Returns what it prints, as far as that is known.
 * @type {(r: Reader, statement: Syntax, stdin: Stdin) => string}
 */
export function readStatement(r, { children: redirects, command }, stdin) {
  const { from } = r.scope
  redirects.forEach((redirect) => {
    const before = r.commands.length
    walk(r, redirect.children)
    if (r.commands.length > before) feedFrom(r, [before, r.commands.length])
    stdin = readRedirect(r, redirect) ?? stdin
  })
  let out = UNKNOWABLE
  const inside = () => nested(r, () => walk(r, command?.children ?? []))
  if (command?.kind === 'call') {
    out = readCall(r, command, stdin)
  } else if (command?.kind === 'chain') {
    nested(r, () => readChain(r, command.children, stdin))
  } else if (command?.kind === 'subshell') {
    inSubshell(r, inside)
  } else if (command?.kind === 'declaration') {
    const wordOf = (/** @type {Syntax} */ arg) =>
      arg.kind === 'word' ? textOfWord(r, arg) : arg.kind === 'name' ? arg.text : `${arg.text}=${textOfWord(r, arg.children[0])}`
    const c = addCommand(r, [command.text, ...command.children.map(wordOf)])
    inside()
    followExport(r, c)
    captureOutput(r, [c.index + 1, r.commands.length])
  } else if (command?.kind === 'if') {
    nested(r, () => readConditional(r, command.children))
  } else if (command) {
    inside()
    if (command.kind === 'for') guessFor(r, command.children)
    if (command.kind === 'while') guessWhile(r, command.children, stdin)
  }
  feedFrom(r, from)
  return out
}

/** @type {(r: Reader, bodies: Syntax[]) => void} */
function readConditional(r, bodies) {
  const before = r.commands.length
  const condition = bodies[0]?.children ?? []
  walk(r, condition)
  const isPlain = condition.length === 1 && !condition[0]?.isNegated
  const missing = isPlain ? missingAfter(r.commands.slice(before), true) : undefined
  whileMissing(r, missing ?? r.scope.missing, () => walk(r, bodies.slice(1, 2)))
  walk(r, bodies.slice(2))
}

/** @type {(r: Reader, call: Syntax, stdin: Stdin) => string} */
function readCall(r, call, stdin) {
  const { children } = call
  const before = r.commands.length
  nested(r, () => walk(r, children))
  stdin = { ...stdin, substitutions: [before, r.commands.length] }
  const hasSubstitutions = r.commands.length > before
  const args = wordNodes(call)
  const assignments = children.slice(0, children.length - args.length)
  const words = wordsOf(r, args)
  const { env } = r.scope
  assignments.forEach(({ text: name, children: value }) => {
    if (words.length > 0 || variableIn(r.scope.env, name) !== undefined) setEnv(r, name, textOfWord(r, value[0]))
  })
  if (words.length === 0) return UNKNOWABLE
  r.isOpaque ||= !hasPlainName(args[0]?.children ?? [])
  if (hasSubstitutions && ['env', 'eval', 'source', '.'].includes(String(words[0]))) captureOutput(r, [before, r.commands.length])
  runCommand(r, words, stdin)
  if (hasSubstitutions && !r.guessing) {
    guess(r, () => {
      const filled = wordsOf(r, args)
      if (!isSameWords(filled, words)) runCommand(r, filled, stdin)
    })
  }
  if (assignments.length > 0) r.scope = { ...r.scope, env }
  return printed(words, stdin)
}

/** @type {(a: string[], b: string[]) => boolean} */
export const isSameWords = (a, b) => a.length === b.length && a.every((word, i) => word === b[i])

/** @type {(r: Reader, statements: Syntax[], stdin: Stdin) => void} */
function readChain(r, statements, stdin) {
  const start = r.commands.length
  const { from, cd: earlier } = r.scope
  let text = ''
  /** @type {Scope['cd']} */
  let skipping
  statements.forEach((statement, i) => {
    const isPiped = statement.text === '|' || statement.text === '|&'
    if (i > 0) feedFrom(r, isPiped ? [start, r.commands.length] : from)
    // A failed cd does no harm to what follows &&, which is skipped, or to what follows ||, which handles it.
    if (i > 0 && statement.text === '||') skipping = undefined
    if (i > 0 && !isPiped && r.scope.cd !== earlier) {
      if (statement.text === '&&') skipping ??= r.scope.cd
      r.scope = { ...r.scope, cd: undefined }
    }
    const followsTest = i === 1 && !isPiped && !statements[0]?.isNegated
    const missing = followsTest ? missingAfter(r.commands.slice(start), statement.text === '&&') : undefined
    whileMissing(r, missing ?? r.scope.missing, () => {
      text = readStatement(r, statement, i > 0 ? { given: isPiped, text } : stdin)
    })
  })
  if (skipping?.to === r.scope.dir) r.scope = { ...r.scope, cd: skipping }
}

/**
 * Notes the file that is touched, or returns what it gives as stdin.
 * @type {(r: Reader, redirect: Syntax) => Stdin | undefined}
 */
function readRedirect(r, { text: operator, children: [word, body] }) {
  if (body) return { given: true, text: heredocText(r, body) }
  const [process] = word?.children ?? []
  if (operator === '<' && process?.kind === 'process') {
    let text = UNKNOWABLE
    guess(r, () => (text += substitutionOf(r, process.children)))
    return { given: true, text }
  }
  const path = textOfWord(r, word)
  if (operator === '<<<') return { given: true, text: path }
  if ((operator.endsWith('&') && /^(?:\d+-?|-)$/.test(path)) || NOT_A_FILE.test(path)) return undefined
  const access = operator === '<' ? READ : operator === '<>' ? READ | WRITE : WRITE
  r.doesMore ||= access !== READ || path.startsWith('/dev/')
  addFile(r.redirects, r.scope, r.scope.dir, { path, access, index: r.commands.length })
  return undefined
}
