// Fields and steps, which hold each other.

import { conditionAdders, conditionList } from './conditions.js'
import { byHand, firstControl, icon, movers, remover, spot, textBox } from './controls.js'
import { button, h, select } from './dom.js'
import { arrange, fill, rename } from './editing.js'
import { problemList } from './problems.js'
import { idOf, redraw, state } from './state.js'

/** @import { Scope } from './controls.js' */

/** @type {(field: Field, scope: Scope, props: Props) => Child} */
function control(field, scope, props) {
  const { path, value, widget } = field
  const onchange = (/** @type {string} */ next) => fill({ op: widget === 'lines' ? 'setLines' : 'set', path, value: next })
  switch (widget) {
    case 'choice':
      return select(field.choices ?? [], { ...props, value, onchange: ({ currentTarget }) => onchange(currentTarget.value) })
    case 'switch': {
      const choices = Object.entries({ '': '(not set)', true: 'yes', false: 'no' }).map(([key, label]) => ({ value: key, label }))
      return control({ ...field, widget: 'choice', choices }, scope, props)
    }
    case 'byHand':
      return byHand(field)
    default: {
      const placeholder = field.example && `for example ${field.example.trim().replaceAll('\n', ' ')}`
      return textBox({ value, onchange, names: scope.names, isList: widget === 'lines' }, { placeholder, ...props })
    }
  }
}

/** @type {(field: Field, scope: Scope) => Child} */
function pairList({ path, pairs = [], example }, scope) {
  const rows = pairs.map((pair) => {
    const problems = scope.claims.take(pair)
    /** @type {Handler} */
    const oninput = ({ currentTarget }) => rename(pair.path, currentTarget.value)
    const name = h('input.code', { 'aria-label': 'Name', typed: pair.label, oninput })
    const value = control(pair, scope, { 'aria-label': `Value of ${pair.label}`, 'aria-invalid': problems.length > 0 })
    return h('li.pair', spot(pair), h('div.row', {}, name, value, remover(pair.label, pair.path)), problemList(problems))
  })
  const name = /^[\w.-]+$/.test(example) ? example : ''
  const add = () => arrange({ op: 'addPair', path, value: name }, `#${idOf(path)}--pairs > :last-child input`)
  return [h('ul.pairs', { id: `${idOf(path)}--pairs` }, rows), button('Add one', add, '.add')]
}

/** @type {(field: Field, scope: Scope) => Tree} */
export function fieldRow(field, scope) {
  const id = `${idOf(field.path)}--${field.widget}`
  const group = field.steps ? stepList(field.steps, scope) : field.widget === 'pairs' ? pairList(field, scope) : null
  // A group's own lines are those of the step that holds it.
  const problems = group && !field.from ? [] : scope.claims.take(field)
  const help = field.help + (field.widget === 'lines' ? ' One on each line.' : '')
  const props = { id, 'aria-describedby': `${id}-help ${id}-problems`, 'aria-invalid': problems.length > 0 }
  const isExplained = state.explained.has(id)
  const explain = () => (state.explained.delete(id) || state.explained.add(id), redraw())
  const explainer = icon('?', `Explain: ${field.label}`, explain, { title: help, 'aria-expanded': isExplained })
  return h(
    'div.field' + (group ? '.stacked' : ''),
    { ...spot(field), 'data-key': id, ...(group && { role: 'group', 'aria-label': field.label }) },
    group || field.widget === 'byHand' ? h('span.label', {}, field.label) : h('label.label', { for: id }, field.label),
    h(
      'div.content',
      {},
      group ?? h('div.row', {}, control(field, scope, props), explainer),
      h('p.help', { id: `${id}-help`, hidden: !group && !isExplained }, help),
      problemList(problems, `${id}-problems`),
    ),
  )
}

/** @type {(fields: Field[], scope: Scope) => Child} */
export const mainFields = (fields, scope) => fields.filter((field) => !field.isExtra).map((field) => fieldRow(field, scope))

/** @type {(fields: Field[], scope: Scope, more?: Child) => Child} They are folded away, but those that are set are named. */
export function extraFields(fields, scope, more) {
  const extras = fields.filter((field) => field.isExtra)
  const before = scope.claims.left.length
  const rows = extras.map((field) => fieldRow(field, scope))
  const given = extras
    .filter((field) => field.from || field.pairs)
    .map(({ label, value }) => h('span.chip', {}, value ? `${label}: ${value}` : label))
  return h('details.extras', { opens: scope.claims.left.length < before }, h('summary', {}, 'More', given), more, rows)
}

/** @type {(step: Step, count: number, scope: Scope) => Tree} */
function stepCard(step, count, scope) {
  const body = step.isByHand
    ? byHand(step)
    : [
        conditionList(step.conditions, scope),
        mainFields(step.fields, scope),
        extraFields(step.fields, scope, conditionAdders(step.conditions, scope)),
      ]
  const heading = h(
    'div.heading',
    {},
    h('h4', {}, step.title),
    h('p.help', { title: step.help }, step.summary),
    movers(`the step ${step.title}`, step.path, count),
  )
  return h('li.step', spot(step), heading, body, problemList(scope.claims.take(step)))
}

/** @type {Handler} */
function closeOnEscape({ key, currentTarget }) {
  if (key !== 'Escape') return
  currentTarget.removeAttribute('open')
  currentTarget.querySelector('summary')?.focus()
}

/** @type {(steps: Steps, scope: Scope) => Child} */
export function stepList(steps, scope) {
  if (steps.isByHand) return byHand(steps)
  const { path, list, actions } = steps
  const choices = actions.map(({ value, label }) => {
    /** @type {Handler} */
    const onclick = ({ currentTarget }) => {
      currentTarget.closest('details')?.removeAttribute('open')
      arrange({ op: 'addStep', path, value }, firstControl([...path, steps.addAt]))
    }
    return h('li', {}, h('button.choice', { type: 'button', onclick }, h('strong', {}, value), h('span', {}, label)))
  })
  return [
    h(
      'ol.steps',
      {},
      list.map((step) => stepCard(step, list.length, scope)),
    ),
    h(
      'details.menu',
      { ontoggle: ({ currentTarget }) => currentTarget.scrollIntoView({ block: 'nearest' }), onkeydown: closeOnEscape },
      h('summary.add', {}, 'Add a step'),
      h('ul.choices', {}, choices),
    ),
  ]
}
