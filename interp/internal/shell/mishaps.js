import { baseOf } from '../js/lib/path.js'
import { byteLength, cut, withoutPrefix } from '../js/lib/strings.js'
import { FOLDER_VARIABLES, limits, VARIABLE_USE } from '../js/tables.js'
import { shown, UNKNOWABLE } from './command.js'
import { addFile } from './files.js'

/**
 * Says which of a line's mistakes would go unnoticed.
 * @type {(line: Line) => NonNullable<Line['carelessness']>}
 */
function careless(line) {
  if (line.carelessness) return line.carelessness
  const { text = '' } = line
  const unchecked = new Set()
  const checked = new Set(Object.keys(FOLDER_VARIABLES))
  if (text.includes('$') && !/\b(?:set|sh|bash) -[a-z]*u|nounset/.test(text)) {
    for (const [, tested, used, other] of text.matchAll(VARIABLE_USE)) {
      if (used) unchecked.add(`$${used.replace(/[{}]/g, '')}`)
      else checked.add(`$${tested ?? other}`)
    }
  }
  checked.forEach((name) => unchecked.delete(name))
  const firstNamed = new Map()
  for (const { argv, index } of line.commands.toReversed()) for (const arg of argv) firstNamed.set(stem(arg), index)
  return (line.carelessness = {
    unchecked,
    firstNamed,
    goesOn: !/\b(?:set|sh|bash) -[a-z]*e|errexit/.test(text) && !/ErrorAction\w*[ ='"]+Stop/i.test(text),
  })
}

/**
 * Adds what a deletion comes to if its variables are empty, or if the cd before it has failed.
 * @type {(files: NamedFile[], line: Line, c: Command, dir: string, file: NamedFile) => void}
 */
export function addMishaps(files, line, { scope }, dir, file) {
  if (byteLength(dir) > limits.MaxPathLength) return
  const emptied = (/** @type {string} */ text) =>
    text.replace(/\uE000\$\w+/g, (variable) => (careless(line).unchecked.has(shown(variable)) ? '' : variable))
  const path = emptied(file.path)
  if (emptied(dir) !== dir || path !== file.path) addFile(files, scope, emptied(dir), { ...file, path, isMishap: true })
  const { cd } = scope
  if (!cd || dir !== scope.dir || cd.to.includes(UNKNOWABLE)) return
  if (careless(line).goesOn && (careless(line).firstNamed.get(stem(cd.to)) ?? 0) >= cd.index)
    addFile(files, scope, cd.from, { ...file, isMishap: true, missing: cd.to })
}

/**
 * Gives the name of a folder, which is also that of its archive or repository.
 * @type {(file: string) => string}
 */
const stem = (file) => cut(withoutPrefix(baseOf(file), '.'), '.')[0]
