// Globs with ** and {a,b}, as the Go library doublestar reads them.

import { cached } from '../../eval/cache.js'
import { fitsSequence, fitsWildcard, inClass, wildcardTokens } from './wildcard.js'

const GLOB_CLASS = /^([!^]?)((?:\\.|[^\\\]])+)\]/su

/** @type {(glob: string) => boolean} */
export function isValidGlob(glob) {
  let depth = 0
  for (const [token] of glob.matchAll(/\\.?|\[(?:[!^]|(?![!^]))(?:(?:\\.|[^\\\]])+\])?|[{}]/gs)) {
    if (token === '\\' || /^\[[!^]?$/.test(token) || (token === '}' && --depth < 0)) return false
    if (token === '{') depth++
  }
  return depth === 0
}

/** @type {(glob: string) => string[]} */
export function withoutBraces(glob) {
  /** @type {number[]} */
  const cuts = []
  let depth = 0
  for (const { 0: token, index } of glob.matchAll(/\\.|\[[^\]]+\]|[{},]/gs)) {
    if (token === '{' ? ++depth === 1 : token === ',' ? depth === 1 : token === '}' && --depth === 0) cuts.push(index)
    if (token !== '}' || depth > 0) continue
    const ends = cuts.slice(1)
    return ends.flatMap((end, i) =>
      withoutBraces(glob.slice(0, cuts[0]) + glob.slice(Number(cuts[i]) + 1, end) + glob.slice(index + 1)),
    )
  }
  return [glob]
}

/** @type {(rest: string) => [RegExp, number]} */
function globClass(rest) {
  const [whole = rest, not, body = ''] = GLOB_CLASS.exec(rest) ?? []
  const source = body.replace(
    /\\?(.)(?:-\\?(.))?/gsu,
    (_, from, to = from) => `${inClass(from)}-${inClass(to < from ? from : to)}`,
  )
  return [new RegExp(`[${not ? '^' : ''}${source}]`, 'u'), whole.length]
}

/** @param {string} glob */
const globChoices = (glob) =>
  withoutBraces(glob).map((choice) => choice.split('/').map((part) => (part === '**' ? null : wildcardTokens(part, globClass))))

/** @type {(glob: string, name: string) => boolean} */
export function fitsGlob(glob, name) {
  const parts = name.split('/')
  return cached(globChoices, glob).some((choice) => fitsSequence(choice, parts, fitsWildcard))
}
