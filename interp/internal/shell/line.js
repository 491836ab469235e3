import { parseBash } from '../js/lib/bash.js'
import { byteLength, splitAtSpaces } from '../js/lib/strings.js'
import { limits, messages, SPLIT_OPERATOR } from '../js/tables.js'
import { WRITE } from '../paths/file.js'
import { baseName, UNKNOWABLE } from './command.js'
import { lookUp, UNKNOWN } from './table.js'
import { readStatement } from './walk.js'

/** @type {() => Line} */
export const emptyLine = () => ({ commands: [], isOpaque: false, doesMore: false, redirects: [], looped: [] })

/** @type {(text: string, read?: (r: Reader, text: string) => void) => Line} */
export function parseLine(text, read = readScript) {
  if (byteLength(text) > limits.MaxParsedBytes)
    return { ...emptyLine(), isOpaque: true, unread: messages.CommandTooLong(limits.MaxParsedBytes >> 10) }
  /** @type {Reader} */
  const r = {
    ...emptyLine(),
    text,
    nesting: 0,
    budget: limits.MaxParsedBytes,
    wrapped: 0,
    plainWordsRead: 0,
    gaveUp: false,
    variables: new Map(),
    scope: { dir: '', lastDir: '', from: [0, 0], isRemote: false },
    guessing: false,
    searching: false,
  }
  read(r, text)
  if (r.gaveUp) readPlainWords(r, text)
  return r
}

/** @type {(r: Reader, words: string[]) => Command} */
export function addCommand(r, words) {
  const path = words[0] ?? ''
  const base = baseName(path)
  const program = lookUp(base)
  const name = program === UNKNOWN ? base : program.name
  const c = {
    index: r.commands.length,
    isGuess: r.guessing,
    path,
    name,
    program,
    argv: words.slice(1),
    scope: r.scope,
    stdin: '',
  }
  r.commands.push(c)
  return c
}

/** @type {(r: Reader, text: string) => void} */
export function readScript(r, text) {
  r.doesMore ||= text.includes(UNKNOWABLE)
  r.budget -= byteLength(text)
  if (r.budget < 0) return void (r.gaveUp = true)
  if (SPLIT_OPERATOR.test(text)) return readPlainWords(r, text)
  let statements
  try {
    statements = parseBash(text)
  } catch {
    return readPlainWords(r, text)
  }
  const { searching } = r
  r.searching = false
  statements.forEach((statement) => readStatement(r, statement, { text: '' }))
  r.searching = searching
}

/**
 * Reads text that does not parse: any word may start a command.
 * @type {(r: Reader, text: string) => void}
 */
export function readPlainWords(r, text) {
  r.isOpaque = true
  // A backslash joins two lines, unless it ends a comment, so both are read.
  if (text.includes('\\\n')) text += `\n\n${text.replaceAll('\\\n', '')}`
  for (const part of new Set(text.replace(/["']|(\\\n)/g, (_, isBreak) => (isBreak ? ' ' : '')).split(/[;&|()`\n]/))) {
    let words = splitAtSpaces(part.replaceAll('>', ' > '))
    if (words.length > limits.MaxPlainWords) words = words.filter((word, i, all) => word !== all[i - 1])
    /** @type {Scope} */
    const scope = { ...r.scope, from: [0, r.commands.length] }
    for (const [i, word] of words.entries()) {
      if (++r.plainWordsRead > limits.MaxPlainWords) return void (r.unread = messages.TooManyPlainWords(limits.MaxPlainWords))
      if (words[i - 1] === '>') r.redirects.push({ path: word, access: WRITE, index: r.commands.length })
      addCommand(r, words.slice(i, i + 64)).scope = scope
    }
  }
}

/** @type {(line: Line) => boolean} */
export const hasSeveralCommands = ({ commands }) => commands.some((c, i) => i > 0 && !c.isGuess)
