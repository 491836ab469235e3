// The shell's {a,b} and {1..3}, as the Go library mvdan.cc/sh expands them.

/**
 * Yields the words that one stands for. Each piece of it is some bare text, or another part.
 * @param {(string | Syntax)[]} pieces
 * @returns {Generator<(string | Syntax)[]>}
 */
export function* expandBraces(pieces, from = 0) {
  for (let open = pieces.indexOf('{', from); open >= 0; open = pieces.indexOf('{', open + 1)) {
    const cuts = [open]
    let depth = 1
    for (let at = open + 1; at < pieces.length && depth > 0; at++) {
      depth += pieces[at] === '{' ? 1 : pieces[at] === '}' ? -1 : 0
      if (depth === 0 || (depth === 1 && pieces[at] === ',')) cuts.push(at)
    }
    const items = cuts.slice(1).map((end, i) => pieces.slice(Number(cuts[i]) + 1, end))
    const choices = depth > 0 ? undefined : items.length > 1 ? items : sequenceOf(items.flat().join(''))
    if (!choices) continue
    const rest = pieces.slice(Number(cuts.at(-1)) + 1)
    for (const choice of choices) yield* expandBraces([...pieces.slice(0, open), ...choice, ...rest], open)
    return
  }
  yield pieces
}

/**
 * Gives no more items than a reader takes.
 * @type {(text: string) => string[][] | undefined}
 */
function sequenceOf(text) {
  const [, first = '', last = '', by] =
    /^([-+]?\d{1,15})\.\.([-+]?\d{1,15})(?:\.\.([-+]?\d+))?$/.exec(text) ??
    /^([a-z])\.\.([a-z])(?:\.\.([-+]?\d+))?$/i.exec(text) ??
    []
  if (!first) return undefined
  const isLetters = /[a-z]/i.test(first)
  const [from, to] = isLetters ? [first.charCodeAt(0), last.charCodeAt(0)] : [Number(first), Number(last)]
  const step = (Math.abs(Number(by)) || 1) * (from <= to ? 1 : -1)
  const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0
  return Array.from({ length: Math.min(Math.floor((to - from) / step) + 1, 300) }, (_, i) => {
    const n = from + i * step
    return [
      isLetters ? String.fromCharCode(n) : n < 0 ? `-${String(-n).padStart(width - 1, '0')}` : String(n).padStart(width, '0'),
    ]
  })
}
