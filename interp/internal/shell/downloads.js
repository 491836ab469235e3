import { baseOf } from '../js/lib/path.js'
import { cut } from '../js/lib/strings.js'
import { WRITE } from '../paths/file.js'
import { applies, operandsOf, valuesOf } from './args.js'
import { argsOf, shown } from './command.js'

/**
 * Reports whether the line runs a file that it has downloaded, or gives a download to a program as its script.
 * @type {(line: Line) => boolean}
 */
export function lineRunsDownload(line) {
  const saved = new Set()
  const outputs = outputsOf(line)
  let lastFetch = -1
  for (const c of line.commands) {
    const isFile = c.isScript || c.path.includes('/')
    if ((isFile && saved.has(baseOf(shown(c.path)))) || (c.getsCode && c.scope.from[0] <= lastFetch)) return true
    if (!c.program.traits.fetches) continue
    const a = argsOf(c)
    const names = [valuesOf(a, 'write'), outputs.get(c.index) ?? [], applies(a, a.leaf.traits.saves) ? operandsOf(a.words) : []]
    for (const name of names.flat()) saved.add(baseOf(shown(cut(name, '?')[0])))
    lastFetch = c.index
  }
  return false
}

/**
 * Gives the files that the shell writes for each command.
 * @type {(line: Line) => Map<number | undefined, string[]>}
 */
export function outputsOf({ redirects }) {
  const outputs = new Map()
  for (const { path, access, index } of redirects)
    if (access & WRITE) (outputs.get(index) ?? outputs.set(index, []).get(index)).push(path)
  return outputs
}
