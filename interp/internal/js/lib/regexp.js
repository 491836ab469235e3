// Searches in linear time, as Go does. The client's own engine backtracks, and gives up without a word when that takes too long,
// so it only skips to the places at which a match may start.

import { RegexParser } from './regexp_syntax.js'

/** @import { CharNode, RegexNode } from './regexp_syntax.js' */
/** @typedef {{ op: 'char' | 'assert' | 'split' | 'save' | 'match', next?: State, other?: State, takes?: (code: number) => boolean, kind?: string, id: number, seen: number }} State */
/** @typedef {{ state: State, marks: number[] }} Thread Its marks are the starts of the match and of the first group, and that group's end. */
/** @typedef {{ states: State[], before: number, steps: Map<number, Front | true> }} Front The states that a search has reached. */

const MAX_FRONTS = 2000
const PREFIX_LENGTH = 32
const MAX_PREFIXES = 200

/** @type {(code: number) => boolean} */
const isWordCode = (code) =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95

/**
 * A code of -1 stands for an end of the text.
 * @type {(kind: string | undefined, before: number, after: number) => boolean}
 */
function isAt(kind, before, after) {
  if (kind === 'b' || kind === 'B') return (isWordCode(before) !== isWordCode(after)) === (kind === 'b')
  const side = kind === 'A' || kind === '^' ? before : after
  return side < 0 || (side === 10 && (kind === '^' || kind === '$'))
}

/** @type {(node: CharNode) => (code: number) => boolean} */
function testOf({ items, isNegated, folds }) {
  const classes = items.map((item) => ({ ...item, regexp: new RegExp(`[${item.source}]`, folds ? 'iu' : 'u') }))
  /** @type {boolean[]} */
  const known = []
  const takes = (/** @type {number} */ code) =>
    classes.some((item) => item.regexp.test(String.fromCodePoint(code)) !== Boolean(item.isNegated)) !== isNegated
  return (code) => (code < 256 ? (known[code] ??= takes(code)) : takes(code))
}

/** @type {(node: RegexNode) => boolean} */
function mayBeEmpty(node) {
  if ('subs' in node) return node.op === 'concat' ? node.subs.every(mayBeEmpty) : node.subs.some(mayBeEmpty)
  return 'sub' in node ? (node.op === 'repeat' && node.least === 0) || mayBeEmpty(node.sub) : node.op === 'assert'
}

/** @typedef {{ chars: CharNode[], isOpen: boolean }} Prefix More can follow an open one. */

/**
 * Extends the ways in which a match can start.
 * @type {(node: RegexNode, prefixes: Prefix[]) => Prefix[]}
 */
function prefixesAfter(node, prefixes) {
  const open = prefixes.filter((p) => p.isOpen)
  const closed = prefixes.filter((p) => !p.isOpen)
  const close = (/** @type {Prefix[]} */ some) => some.map((p) => ({ ...p, isOpen: false }))
  if (open.length === 0 || node.op === 'assert') return prefixes
  if (node.op === 'char')
    return [...closed, ...open.map(({ chars }) => ({ chars: [...chars, node], isOpen: chars.length < PREFIX_LENGTH }))]
  if (node.op === 'first') return prefixesAfter(node.sub, prefixes)
  if (node.op === 'concat') return node.subs.reduce((so, sub) => prefixesAfter(sub, so), prefixes)
  let longer = open
  if (node.op === 'repeat') {
    for (let i = 0; i < Math.min(node.least, PREFIX_LENGTH); i++) longer = prefixesAfter(node.sub, longer)
    if (node.least === 0 && node.most > 0)
      longer = [...longer, ...(node.most === 1 ? prefixesAfter(node.sub, longer) : close(prefixesAfter(node.sub, longer)))]
    else if (node.most > Math.min(node.least, PREFIX_LENGTH)) longer = close(longer)
  } else if ('subs' in node) {
    longer = node.subs.flatMap((sub) => prefixesAfter(sub, open))
  }
  return closed.length + longer.length > MAX_PREFIXES ? close(prefixes) : [...closed, ...longer]
}

/**
 * Makes an expression of the client's that finds where a match may start. It has no repeat, and so cannot backtrack far.
 * @type {(tree: RegexNode) => RegExp | undefined}
 */
function starterOf(tree) {
  const prefixes = prefixesAfter(tree, [{ chars: [], isOpen: true }]).map(({ chars }) => chars)
  const folds = prefixes.some((chars) => chars.some((char) => char.folds))
  /** @type {(char: CharNode) => string} */
  const sourceOf = ({ items, isNegated, folds: own }) =>
    items.some((item) => item.isNegated) || (isNegated && own !== folds)
      ? '[^]'
      : `[${isNegated ? '^' : ''}${items.map((item) => item.source).join('')}]`
  return prefixes.some((chars) => chars.length === 0)
    ? undefined
    : new RegExp(prefixes.map((chars) => chars.map(sourceOf).join('')).join('|'), folds ? 'giu' : 'gu')
}

export class Regex {
  size = 0
  /** It tells one pass over the states from the next. */
  pass = 0
  /** @type {Map<string, Front>} */
  fronts = new Map()
  /** @type {Map<CharNode, (code: number) => boolean>} */
  tests = new Map()

  /** @param {string} pattern */
  constructor(pattern) {
    const parser = new RegexParser(pattern)
    const tree = parser.parse()
    this.hasGroup = parser.groups > 0
    this.start = this.compile(tree, this.state({ op: 'match' }))
    this.starter = starterOf(tree)
  }

  /** @param {Omit<State, 'id' | 'seen'>} state @returns {State} */
  state(state) {
    if (this.size > 100_000) throw new Error('error parsing regexp: expression too large')
    return { ...state, id: this.size++, seen: 0 }
  }

  /** @param {RegexNode} node @param {State} next @returns {State} */
  compile(node, next) {
    switch (node.op) {
      case 'char':
        if (!this.tests.has(node)) this.tests.set(node, testOf(node))
        return this.state({ op: 'char', next, takes: this.tests.get(node) })
      case 'assert':
        return this.state({ op: 'assert', next, kind: node.kind })
      case 'first':
        return this.state({ op: 'save', kind: 'start', next: this.compile(node.sub, this.state({ op: 'save', next })) })
      case 'concat':
        return node.subs.reduceRight((after, sub) => this.compile(sub, after), next)
      case 'either':
        return node.subs
          .map((sub) => this.compile(sub, next))
          .reduceRight((other, state) => this.state({ op: 'split', next: state, other }))
    }
    const { sub, least, most, isLazy } = node
    const order = (/** @type {State} */ again) => (isLazy ? { next, other: again } : { next: again, other: next })
    let start = next
    if (most === Infinity) {
      const loop = this.state({ op: 'split' })
      const body = this.compile(sub, loop)
      Object.assign(loop, order(body))
      start = least > 0 ? body : mayBeEmpty(sub) ? this.state({ op: 'split', ...order(body) }) : loop
    }
    for (let i = least; i < most && most < Infinity; i++) start = this.state({ op: 'split', ...order(this.compile(sub, start)) })
    for (let i = most === Infinity ? 1 : 0; i < least; i++) start = this.compile(sub, start)
    return start
  }

  /**
   * Follows threads up to the states that take a character or match, in the order of their preference.
   * @param {Thread[]} threads @param {number} at @param {number} before @param {number} after
   */
  follow(threads, at, before, after) {
    /** @type {Thread[]} */
    const reached = []
    const stack = threads.reverse()
    const pass = ++this.pass
    for (let thread; (thread = stack.pop());) {
      let { marks } = thread
      for (let state = /** @type {State | undefined} */ (thread.state); state && state.seen !== pass; state = state.next) {
        state.seen = pass
        if (state.other) stack.push({ state: state.other, marks })
        else if (state.op === 'save') marks = marks.with(state.kind ? 1 : 2, at)
        else if (state.op !== 'assert' ? reached.push({ state, marks }) : !isAt(state.kind, before, after)) break
      }
    }
    return reached
  }

  /** @param {string} text @param {number} from */
  nextStart(text, from) {
    if (!this.starter) return from
    this.starter.lastIndex = from
    return this.starter.exec(text)?.index ?? -1
  }

  /** @param {State[]} states @param {number} code That of the character before. */
  front(states, code) {
    const before = code < 0 || code === 10 ? code : isWordCode(code) ? 95 : 32
    const key = `${before} ${states.map((state) => state.id).sort()}`
    if (this.fronts.size > MAX_FRONTS) this.fronts.clear()
    const front = this.fronts.get(key) ?? { states, before, steps: new Map() }
    this.fronts.set(key, front)
    return front
  }

  /**
   * Remembers each step, so that most characters cost one look.
   * @param {string} text @param {(states: number) => void} pay It is told of all other work.
   */
  test(text, pay) {
    let front = this.front([], -1)
    for (let at = 0; ;) {
      if (front.states.length === 0 && this.starter) {
        const start = this.nextStart(text, at)
        if (start < 0) return false
        if (start > at) front = this.front([], text.charCodeAt((at = start) - 1))
      }
      const code = text.codePointAt(at) ?? -1
      let next = front.steps.get(code)
      if (!next) {
        const threads = [...front.states, this.start].map((state) => ({ state, marks: [0, 0, 0] }))
        const reached = this.follow(threads, at, front.before, code)
        pay(4 * reached.length + 8)
        const states = reached.flatMap(({ state }) => (code >= 0 && state.next && state.takes?.(code) ? [state.next] : []))
        next = reached.some(({ state }) => state.op === 'match') || this.front([...new Set(states)], code)
        front.steps.set(code, next)
      }
      if (next === true || code < 0) return next === true
      front = next
      at += code > 0xffff ? 2 : 1
    }
  }

  /**
   * Finds the first match from a place on.
   * @param {string} text @param {number} from @param {(states: number) => void} pay
   */
  find(text, from, pay) {
    let found = /** @type {{ start: number, end: number, text: string } | undefined} */ (undefined)
    /** @type {Thread[]} */
    let threads = []
    for (let at = from; at <= text.length;) {
      if (threads.length === 0 && (found || (at = this.nextStart(text, at)) < 0)) break
      if (!found) threads.push({ state: this.start, marks: [at, 0, 0] })
      const code = text.codePointAt(at) ?? -1
      const reached = this.follow(threads, at, at > 0 ? text.charCodeAt(at - 1) : -1, code)
      pay(reached.length + 1)
      threads = []
      for (const { state, marks } of reached) {
        if (!state.next) {
          const [start = 0, groupStart, groupEnd] = marks
          found = { start, end: at, text: this.hasGroup ? text.slice(groupStart, groupEnd) : text.slice(start, at) }
          break
        }
        if (code >= 0 && state.takes?.(code)) threads.push({ state: state.next, marks })
      }
      at += code > 0xffff ? 2 : 1
    }
    return found
  }
}
