// Suggests names while an expression is typed.

import { byId, draw, h } from './dom.js'

const mostShown = 8

/** @type {{control: HTMLTextAreaElement, word: string, names: Name[], active: number, closing: string} | null} */
let offer = null

/** @type {(next: typeof offer) => void} */
function show(next) {
  offer?.control.removeAttribute('aria-activedescendant')
  offer = next?.names.length ? next : null
  const list = byId('suggestions')
  list.hidden = !offer
  if (!offer) return
  const { control, names, active } = offer
  const items = names.map((name, i) => {
    /** @type {Handler} */
    const onmousedown = (event) => (event.preventDefault(), accept(name))
    const props = { id: `suggestion-${i}`, role: 'option', 'aria-selected': i === active, onmousedown }
    return h('li', props, h('code', {}, name.text), h('span', {}, name.label || name.help))
  })
  draw(list, items)
  const box = control.getBoundingClientRect()
  const top = box.bottom + list.offsetHeight < window.innerHeight ? box.bottom : box.top - list.offsetHeight
  Object.assign(list.style, { left: `${box.left}px`, top: `${top}px` })
  control.setAttribute('aria-activedescendant', `suggestion-${active}`)
}

/** @type {(name: Name) => void} */
function accept(name) {
  if (!offer) return
  const { control, word, closing } = offer
  const start = control.selectionStart - word.length
  const isCall = name.text.endsWith('(')
  control.setRangeText(name.text + (isCall ? ')' : '') + closing, start, control.selectionStart)
  control.selectionStart = control.selectionEnd = start + name.text.length + (isCall ? 0 : closing.length)
  control.dispatchEvent(new Event('input'))
  show(null)
}

/**
 * @param {HTMLTextAreaElement} control
 * @param {Name[]} all
 * @param {boolean} isExpression Other text has expressions only between ${{ and }}.
 */
export function suggest(control, all, isExpression) {
  const before = control.value.slice(0, control.selectionStart)
  const expression = isExpression ? before : /\$\{\{((?:(?!\}\}).)*)$/s.exec(before)?.[1]
  const isQuoted = /["'`]/.test(expression?.replace(/"(?:\\.|[^"\\])*"|'[^']*'|`[^`]*`/g, '') ?? '')
  const word = /[\w.]*$/.exec(before)?.[0] ?? ''
  if (expression === undefined || isQuoted || (!word && expression.trim())) return show(null)
  const rank = (/** @type {Name} */ { text }) => [text, text.replace(/^\w+\./, '')].findIndex((part) => part.startsWith(word))
  const isWhole = all.some(({ text }) => text === word) || /^(and|or|not|in)$/.test(word)
  const names = isWhole ? [] : all.filter((name) => rank(name) >= 0).sort((a, b) => rank(a) - rank(b))
  const isClosed = isExpression || /^[^$]*\}\}/.test(control.value.slice(before.length))
  show({ control, word, names: names.slice(0, mostShown), active: 0, closing: isClosed ? '' : ' }}' })
}

export const dismiss = () => show(null)

/** @type {(event: KeyboardEvent) => boolean} It reports whether the key was for the suggestions. */
export function steer(event) {
  if (!offer) return false
  const { names, active } = offer
  const step = { ArrowDown: 1, ArrowUp: names.length - 1 }[event.key]
  if (step !== undefined) show({ ...offer, active: (active + step) % names.length })
  else if (event.key === 'Enter' && names[active]) accept(names[active])
  else if (event.key === 'Escape') dismiss()
  else return false
  event.preventDefault()
  return true
}
