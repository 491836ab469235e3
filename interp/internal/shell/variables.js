import { byteLength, cut } from '../js/lib/strings.js'
import { limits, messages, STEERS_PROGRAMS } from '../js/tables.js'
import { textOfWord } from './word.js'

export const ASSIGNMENT = /^[A-Za-z_]\w*=/

/** @type {(r: Reader, assignment: Syntax) => void} */
export function noteAssignment(r, { text: name, children, isPlain }) {
  r.doesMore ||= STEERS_PROGRAMS.test(name)
  const value = textOfWord(r, children[0])
  if (isPlain && byteLength(value) < 1024) r.variables.set(name, value)
  else r.variables.delete(name)
}

/** @type {(r: Reader, name: string, value: string | undefined) => void} */
export function setEnv(r, name, value) {
  const older = r.scope.env
  const count = older ? older.count + 1 : 0
  if (count > limits.MaxVariables) r.unread = messages.TooManyVariables(limits.MaxVariables)
  else r.scope = { ...r.scope, env: { name, value, older, count } }
}

/** @type {(r: Reader, c: Command) => void} */
export function followExport(r, c) {
  for (const arg of c.name === 'export' || c.argv.includes('-x') ? c.argv : []) {
    const [name, value = r.variables.get(name)] = cut(arg, '=')
    if (value !== undefined) setEnv(r, name, value)
  }
}

/**
 * Takes the NAME=value words of env and sudo.
 * @type {(r: Reader, words: string[]) => string[]}
 */
export function pastAssignments(r, words) {
  for (const [i, word] of words.entries()) {
    if (word === '-') continue
    if (!ASSIGNMENT.test(word)) return words.slice(i)
    const [name, value] = cut(word, '=')
    r.doesMore ||= STEERS_PROGRAMS.test(name)
    setEnv(r, name, value)
  }
  return []
}
