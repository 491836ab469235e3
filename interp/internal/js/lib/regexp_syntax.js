// Reads a regular expression in Go's syntax.

import { inClass, POSIX_CLASSES } from './wildcard.js'

/**
 * @typedef {{ source: string, isNegated?: boolean }} ClassItem The source is as in a class of JavaScript's.
 * @typedef {{ op: 'char', items: ClassItem[], isNegated?: boolean, folds?: boolean }} CharNode
 * @typedef {{ op: 'repeat', sub: RegexNode, least: number, most: number, isLazy: boolean }} RepeatNode
 * @typedef {CharNode | RepeatNode | { op: 'assert', kind: string } | { op: 'concat' | 'either', subs: RegexNode[] } | { op: 'first', sub: RegexNode }} RegexNode
 * Only the first group in brackets is ever asked for.
 */

/** @type {Record<string, string>} */
const PERL_CLASSES = { d: '\\d', s: '\\t\\n\\f\\r ', w: 'A-Za-z\\d_' }

export class RegexParser {
  at = 0
  groups = 0
  flags = ''

  /** @param {string} pattern */
  constructor(pattern) {
    this.pattern = pattern
  }

  /** @param {string} what @returns {never} */
  fail(what) {
    throw new Error(`error parsing regexp: ${what}: \`${this.pattern}\``)
  }

  /** @param {RegExp} token */
  take(token) {
    token.lastIndex = this.at
    const match = token.exec(this.pattern)
    if (match) this.at = token.lastIndex
    return match
  }

  parse() {
    const tree = this.either(0)
    return this.at < this.pattern.length ? this.fail('unexpected )') : tree
  }

  /** @param {number} depth @returns {RegexNode} */
  either(depth) {
    if (depth > 1000) this.fail('expression nests too deeply')
    const choices = []
    do {
      /** @type {RegexNode[]} */
      const subs = []
      while (!this.take(/(?=[|)]|$)/y)) if (!this.repeat(subs)) subs.push(...this.atoms(depth))
      choices.push({ op: /** @type {const} */ ('concat'), subs })
    } while (this.take(/\|/y))
    return { op: 'either', subs: choices }
  }

  /** @param {RegexNode[]} subs The last of them is repeated, if an operator follows. */
  repeat(subs) {
    const operator = /(?:([*+?])|\{(0|[1-9]\d*)(,(0|[1-9]\d*)?)?\})(\?)?/y
    const [written, sign, from, comma, to = Infinity, lazy] = this.take(operator) ?? []
    if (!written) return false
    const sub = subs.pop() ?? this.fail('missing argument to repetition operator')
    const [least, most] = sign ? [Number(sign === '+'), sign === '?' ? 1 : Infinity] : [Number(from), Number(comma ? to : from)]
    subs.push({ op: 'repeat', sub, least, most, isLazy: Boolean(lazy) !== this.flags.includes('U') })
    if (least > most || copiesIn(subs.slice(-1)) > 1000) this.fail('invalid repeat count')
    return this.take(operator) ? this.fail('invalid nested repetition operator') : true
  }

  /** @param {ClassItem[]} items @returns {CharNode} */
  char(items, isNegated = false) {
    return { op: 'char', items, isNegated, folds: this.flags.includes('i') }
  }

  /** @param {number} depth @returns {RegexNode[]} */
  atoms(depth) {
    if (this.take(/\(/y)) return this.group(depth)
    if (this.take(/\[/y)) return [this.charClass()]
    if (this.take(/\./y)) return [this.char([{ source: this.flags.includes('s') ? '' : '\\n' }], true)]
    const [anchor, escaped] = this.take(/[\^$]|\\([AzbB])/y) ?? []
    if (anchor) return [{ op: 'assert', kind: escaped ?? (this.flags.includes('m') ? anchor : anchor === '^' ? 'A' : 'z') }]
    const quoted = this.take(/\\Q([^]*?)(?:\\E|$)/y)?.[1]
    if (quoted !== undefined) return [...quoted].map((char) => this.char([{ source: inClass(char) }]))
    return [this.char([this.namedClass() ?? { source: inClass(this.literal()) }])]
  }

  /** @param {number} depth @returns {RegexNode[]} */
  group(depth) {
    const outer = this.flags
    const [, on, off = '', end] = this.take(/\?([imsU]*)(?:-([imsU]+))?([:)])/y) ?? []
    if (!end && !this.take(/\?P?<\w+>/y) && this.take(/\?/y)) this.fail('invalid or unsupported Perl syntax')
    this.flags = [...(outer + (on ?? ''))].filter((flag) => !off.includes(flag)).join('')
    if (end === ')') return []
    const isFirst = !end && ++this.groups === 1
    const sub = this.either(depth + 1)
    this.flags = outer
    return this.take(/\)/y) ? [isFirst ? { op: 'first', sub } : sub] : this.fail('missing closing )')
  }

  charClass() {
    const isNegated = Boolean(this.take(/\^/y))
    /** @type {ClassItem[]} */
    const items = []
    while (items.length === 0 || !this.take(/\]/y)) {
      const named = this.posixClass() ?? this.namedClass()
      const from = named ? '' : this.literal()
      const to = !named && this.take(/-(?=[^\]])/y) ? this.literal() : from
      if (Number(to.codePointAt(0)) < Number(from.codePointAt(0))) this.fail('invalid character class range')
      items.push(named ?? { source: `${inClass(from)}-${inClass(to)}` })
    }
    return this.char(items, isNegated)
  }

  /** @returns {ClassItem | undefined} */
  posixClass() {
    const [, not, name] = this.take(/\[:(\^?)([^]*?):\]/y) ?? []
    if (name === undefined) return undefined
    if (!Object.hasOwn(POSIX_CLASSES, name)) this.fail('invalid character class range')
    return { source: String(POSIX_CLASSES[name]), isNegated: Boolean(not) }
  }

  /** @returns {ClassItem | undefined} */
  namedClass() {
    const perl = this.take(/\\([dsw])/iy)?.[1]
    if (perl) return { source: String(PERL_CLASSES[perl.toLowerCase()]), isNegated: perl < 'a' }
    const [, letter, not, long, short] = this.take(/\\([pP])(?:\{(\^?)([^}]*)\}|([^{]))/y) ?? []
    if (!letter) return undefined
    // Go takes a name in any letter case.
    const name = String(long ?? short)
      .toLowerCase()
      .replace(/[ -]/g, '_')
      .replace(/(?<![a-z])[a-z]/g, (initial) => initial.toUpperCase())
    const isKnown = (/** @type {string} */ source) => {
      try {
        return Boolean(new RegExp(source, 'u'))
      } catch {
        return false
      }
    }
    const special = new Map(
      Object.entries({ Any: '\\p{Any}', Assigned: '\\p{Assigned}', Ascii: '\\p{ASCII}', Lc: '\\p{LC}' }),
    ).get(name)
    const source = special ?? [`\\p{gc=${name}}`, `\\p{sc=${name}}`].find(isKnown) ?? this.fail('invalid character class range')
    return { source, isNegated: (letter === 'P') !== Boolean(not) }
  }

  literal() {
    const [, char, octal, short, long, control, sign] =
      this.take(
        /([^\\])|\\(?:(0[0-7]{0,2}|[1-7][0-7]{1,2})|x([\da-fA-F]{2})|x\{([\da-fA-F]+)\}|([afnrtv])|([\0-/:-@[-`{-\x7f]))/uy,
      ) ?? this.fail(this.at < this.pattern.length ? 'invalid escape sequence' : 'missing closing ]')
    const code = octal ? parseInt(octal, 8) : parseInt(short ?? long ?? '', 16)
    if (code > 0x10ffff) this.fail('invalid escape sequence')
    return char ?? sign ?? (control ? '\x07\f\n\r\t\v'.charAt('afnrtv'.indexOf(control)) : String.fromCodePoint(code))
  }
}

/**
 * Counts how often the innermost part of some counted repeats stands.
 * @type {(nodes: RegexNode[]) => number}
 */
function copiesIn(nodes) {
  return nodes.reduce((most, node) => {
    const inside = 'sub' in node ? copiesIn([node.sub]) : 'subs' in node ? copiesIn(node.subs) : 1
    return Math.max(most, node.op === 'repeat' ? inside * (node.most === Infinity ? node.least || 1 : node.most) : inside)
  }, 1)
}
