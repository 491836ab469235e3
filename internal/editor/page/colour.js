// Colours YAML line by line. This is only for the eye: the server does the reading.

import { h } from './dom.js'

const start = /^(\s*(?:- +)*)(?:([^\s"'#[{][^#]*?)(:)(?=\s|$))?(.*)$/s
const quoted = /^(\s*(?:"(?:\\.|[^"\\])*"|'[^']*'))?(.*?)((?:^|\s)#.*)?$/s

/** @type {(kind: string, text: string | undefined) => Child} */
const token = (kind, text) => text && h('span.' + kind, {}, text)

/** @type {(text: string) => Child} */
const value = (text) => text.split(/(\$\{\{.*?\}\})/).map((part, i) => (i % 2 ? token('expression', part) : part))

/** @type {(lines: string[]) => Child[]} */
export function colour(lines) {
  // Lines that are indented further than this are the text of a block.
  let blockIndent = Infinity
  return lines.map((line) => {
    if (!line.trim() || line.search(/\S/) > blockIndent) return value(line)
    const [, margin = '', key, colon, rest = ''] = start.exec(line) ?? []
    const [, string = '', plain = '', comment] = quoted.exec(rest) ?? []
    blockIndent = /^\s*[|>][-+\d]*\s*$/.test(plain) ? margin.length - (key ? 0 : 2) : Infinity
    return [token('mark', margin), token('key', key), token('mark', colon), value(string + plain), token('comment', comment)]
  })
}
