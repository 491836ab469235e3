// The YAML: a text area with no colour of its own, over the same text in colour.

import { colour } from './colour.js'
import { button, byId, h } from './dom.js'
import { typeSource } from './editing.js'
import { problemItem } from './problems.js'
import { redraw, state } from './state.js'

const area = () => /** @type {HTMLTextAreaElement} */ (byId('yaml'))

/** @type {(line: number) => void} With 0, it goes to the end. */
export function showLine(line) {
  state.tab = 'source'
  redraw()
  const lines = area().value.split('\n')
  const at = lines.slice(0, line || lines.length).join('\n').length
  area().focus({ preventScroll: true })
  area().setSelectionRange(at, at)
  byId('lines').children[(line || lines.length) - 1]?.scrollIntoView({ block: 'center' })
}

/** Marks the lines of the field that has the focus. */
export function spotlight() {
  const field = document.activeElement?.closest('[data-from]:not([data-from="0"])')
  const [from, to] = [Number(field?.getAttribute('data-from')), Number(field?.getAttribute('data-to'))]
  const lines = [...(byId('lines')?.children ?? [])]
  lines.forEach((line, i) => line.toggleAttribute('data-lit', i + 1 >= from && i + 1 <= to))
  lines[from - 1]?.scrollIntoView({ block: 'nearest' })
}

/** @type {(text: string) => void} It keeps the caret, and counts as typing. */
const insert = (text) => void document.execCommand(text ? 'insertText' : 'delete', false, text)

/** @type {(line: string) => string} What the next line starts with. */
function marginAfter(line) {
  const [, indent = '', dash = '', rest = ''] = /^( *)(- +)?(.*)$/s.exec(line) ?? []
  const margin = indent + ' '.repeat(dash.length)
  if (/:( +[|>][-+]?)? *$/.test(rest)) return margin + (/^(hooks|do|after): *$/.test(rest) ? '  - ' : '  ')
  const isHookOrGroup = /^[\w-]+:\s/.test(rest) && (indent.length <= 2 || /^(when|unless|for):/.test(rest))
  return dash && rest && !isHookOrGroup ? indent + dash : dash && !rest ? indent : margin
}

/** @type {(isBack: boolean) => void} */
function shift(isBack) {
  const { value, selectionStart, selectionEnd } = area()
  const from = value.slice(0, selectionStart).lastIndexOf('\n') + 1
  const to = (value + '\n').indexOf('\n', Math.max(selectionStart, selectionEnd - 1))
  const old = value.slice(from, to)
  const moved = isBack ? old.replace(/^ {1,2}/gm, '') : old.replace(/^/gm, '  ')
  if (moved === old) return
  area().setSelectionRange(from, to)
  insert(moved)
  const end = Math.max(from, selectionEnd + moved.length - old.length)
  area().setSelectionRange(selectionStart === selectionEnd ? end : from, end)
}

/** Tab indents only once the person has typed or clicked here, and until Escape, so that it never traps them. */
let tabIndents = false

/** @type {Handler} */
function onkeydown(event) {
  if (event.key === 'Tab' && tabIndents) shift(event.shiftKey)
  else if (event.key === 'Enter' && !event.isComposing)
    insert('\n' + marginAfter(area().value.slice(0, area().selectionStart).split('\n').at(-1) ?? ''))
  else return void (tabIndents = event.key === 'Shift' ? tabIndents : event.key !== 'Escape' && event.key !== 'Tab')
  event.preventDefault()
}

/** @type {(text: string, problems: Problem[]) => Child} */
export function sourcePanel(text, problems) {
  const lines = colour(text.split('\n')).map((line, i) => {
    const here = problems.filter((problem) => problem.line === i + 1)
    const worst = here.find(({ severity }) => severity === 'error') ?? here[0]
    const number = h('span.number', { title: worst && here.map(({ message }) => message).join('\n') }, String(i + 1))
    return h('div.line' + (worst ? '.' + worst.severity : ''), {}, number, line)
  })
  const editor = h('textarea', {
    id: 'yaml',
    'aria-label': 'The mod as YAML',
    'aria-describedby': 'yaml-keys',
    spellcheck: 'false',
    autocapitalize: 'off',
    value: text,
    oninput: ({ currentTarget }) => typeSource(currentTarget.value),
    onkeydown,
    onclick: () => void (tabIndents = true),
    onblur: () => void (tabIndents = false),
  })
  const linkTo = (/** @type {number} */ line) => button(`Line ${line}`, () => showLine(line), '.link')
  const items = problems.map((problem) => problemItem(problem, linkTo(problem.line)))
  return [
    h('div.scroller', {}, h('div.source', {}, h('div', { id: 'lines', 'aria-hidden': true }, lines), editor)),
    h('p.help.keys', { id: 'yaml-keys' }, 'Tab indents, and Shift+Tab goes back. To leave, press Escape and then Tab.'),
    items.length > 0 && h('ul.problems.docked', { 'aria-label': 'Problems' }, items),
  ]
}
