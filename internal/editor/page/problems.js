import { button, h } from './dom.js'
import { fix } from './editing.js'
import { sentence } from './state.js'

/** @type {(fix: Fix) => string} */
function fixLabel({ edits }) {
  const text = edits.length === 1 ? edits[0]?.new.trim() : ''
  return text && text.length <= 30 && /\w/.test(text) && !text.includes('\n') ? `Fix: write ${text}` : 'Fix it'
}

/** @type {(problem: Finding, where?: Child) => Tree} */
export function problemItem(problem, where) {
  const kind = h('strong', {}, problem.severity === 'error' ? 'Mistake: ' : 'Warning: ')
  return h(
    'li.problem.' + problem.severity,
    {},
    where,
    h('span', {}, kind, problem.message.replace(/[^.?!]$/, '$&.'), problem.hint && ' ' + sentence(problem.hint)),
    problem.fix && button(fixLabel(problem.fix), () => fix(problem), '.small'),
  )
}

/** A Claims hands each problem to the first part that asks for its line. So inner parts ask first. */
export class Claims {
  /** @param {Finding[]} problems */
  constructor(problems) {
    this.left = problems
  }

  /** @type {(place: {from: number, to: number}) => Finding[]} */
  take({ from, to }) {
    const taken = this.left.filter(({ line }) => from > 0 && line >= from && line <= to)
    this.left = this.left.filter((problem) => !taken.includes(problem))
    return taken
  }
}

/** @type {(problems: Finding[], id?: string) => Child} */
export const problemList = (problems, id) =>
  problems.length > 0 &&
  h(
    'ul.problems',
    { id },
    problems.map((problem) => problemItem(problem)),
  )
