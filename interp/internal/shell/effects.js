import { WRITE } from '../paths/file.js'
import { argsOf, shown, within } from './command.js'
import { findAll, isInstalled, isRisky } from './match.js'
import { inherits } from './table.js'

/**
 * Reports whether the line certainly changes no file.
 * @type {(line: Line) => boolean}
 */
export const onlyLooks = ({ commands, isOpaque, doesMore, unread }) => !isOpaque && !doesMore && !unread && commands.every(looks)

/** @type {(c: Command) => boolean} */
function looks(c) {
  if (c.isGuess) return true
  const a = argsOf(c.equivalent ?? c)
  return isInstalled(c.path) && (c.isTransparent || (inherits(a.leaf, 'looks') && !isRisky(a, { ...a, flags: [], words: [] })))
}

/**
 * Reports whether the line runs a command that the patterns match, other than to put its output into variables.
 * @type {(line: Line, patterns: Pattern[]) => boolean}
 */
export const linePrints = (line, patterns) => findAll(line, patterns).some((c) => !c.isCaptured)

/**
 * Marks commands whose output goes into variables.
 * @type {(r: Reader, commands: Span) => void}
 */
export function captureOutput(r, [start, end]) {
  const captured = r.commands.slice(start, end)
  const isLoaded =
    captured.length > 0 && captured.every(looks) && !r.redirects.some(({ index = 0, access }) => index >= start && access & WRITE)
  captured.forEach((c) => Object.assign(c, { isCaptured: true, isLoaded }))
}

/**
 * Gives the file that is not there once a lone test such as [ -f .env ] has succeeded or failed.
 * @type {(commands: Command[], hasSucceeded: boolean) => string | undefined}
 */
export function missingAfter([c, another], hasSucceeded) {
  if (!c || another || (c.name !== '[' && c.name !== 'test')) return undefined
  const words = c.argv.filter((word) => word !== ']')
  if (hasSucceeded && words.shift() !== '!') return undefined
  const [flag, file = ''] = words
  return words.length === 2 && (flag === '-f' || flag === '-e') ? shown(within(c.scope.dir, file)) : undefined
}

/**
 * Reads what runs only if a file is not there.
 * @type {(r: Reader, missing: string | undefined, read: () => void) => void}
 */
export function whileMissing(r, missing, read) {
  const outer = r.scope.missing
  if (missing !== outer) r.scope = { ...r.scope, missing }
  read()
  if (missing !== outer) r.scope = { ...r.scope, missing: outer }
}
