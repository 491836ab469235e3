import { DIFF_HEADER, DIFF_MARK, FOUND_SETTING } from '../../../interp/internal/js/tables.js'
import { withoutColors } from './secrets.js'

/**
 * Gives what some output shows of each file that it names. That may be a file which is far away, or as it once was.
 * @type {(output: string) => Map<string, string>}
 */
export function excerptsOf(output) {
  output = withoutColors(output)
  /** @type {Map<string, string>} */
  const texts = new Map()
  const add = (path = '', text = '') => texts.set(path, texts.has(path) ? `${texts.get(path)}\n${text}` : text)
  Array.from(output.matchAll(FOUND_SETTING), (match) => add(match[1], match[2]))
  const parts = output.includes('diff --git ') ? output.split(DIFF_HEADER) : []
  for (let i = 1; i < parts.length; i += 2) add(parts[i], parts[i + 1]?.replace(DIFF_MARK, ''))
  return texts
}
