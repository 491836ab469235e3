import { clip } from '../../../internal/text/prose/prose.js'
import { limits, messages } from '../js/tables.js'

/**
 * Gives the lines of both texts, each after a space, - or +.
 * @type {(old: string[], changed: string[]) => string[]}
 */
function editsOf(old, changed) {
  const shortest = Math.min(old.length, changed.length)
  let start = 0
  let end = 0
  while (start < shortest && old[start] === changed[start]) start++
  while (end < shortest - start && old.at(-1 - end) === changed.at(-1 - end)) end++
  const a = old.slice(start, old.length - end)
  const b = changed.slice(start, changed.length - end)
  // It has the length of the longest run that the rests of a and b share.
  const table = new Uint32Array(a.length * b.length > limits.MaxDiffCells ? 0 : (a.length + 1) * (b.length + 1))
  const common = (/** @type {number} */ i, /** @type {number} */ j) => table[i * (b.length + 1) + j] ?? 0
  for (let i = a.length - 1; i >= 0 && table.length > 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      table[i * (b.length + 1) + j] = a[i] === b[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1))
  const lines = old.slice(0, start).map((line) => ` ${line}`)
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (a[i] === b[j]) lines.push(` ${(j++, a[i++])}`)
    else if (j === b.length || (i < a.length && common(i + 1, j) >= common(i, j + 1))) lines.push(`-${a[i++]}`)
    else lines.push(`+${b[j++]}`)
  }
  return lines.concat(old.slice(old.length - end).map((line) => ` ${line}`))
}

/**
 * Writes the changes in the unified form.
 * @type {(old: string[], changed: string[]) => string}
 */
export function hunksOf(old, changed) {
  const lines = editsOf(old, changed)
  /** @type {string[]} */
  const out = []
  /** @type {string[]} */
  const hunk = []
  const at = { old: 0, new: 0 }
  let from = at
  const flush = () =>
    hunk.length > 0 &&
    out.push(`@@ -${from.old + 1},${at.old - from.old} +${from.new + 1},${at.new - from.new} @@`, ...hunk.splice(0))
  lines.some((whole, i) => {
    const isNearChange = lines
      .slice(Math.max(i - limits.DiffContext, 0), i + limits.DiffContext + 1)
      .some((near) => near[0] !== ' ')
    if (hunk.length === 0) from = { ...at }
    const isLast = isNearChange && out.length + hunk.length >= limits.MaxDiffLines
    const line = isLast ? messages.DiffCut : whole
    if (!isNearChange) flush()
    else hunk.push(clip(line, 300))
    if (line[0] !== '+') at.old++
    if (line[0] !== '-') at.new++
    return isLast
  })
  flush()
  return out.join('\n')
}
