// The left side: a mod as sentences.

import { conditionAdders, conditionList } from './conditions.js'
import { byHand, firstControl, movers, remover, spot } from './controls.js'
import { button, h, select } from './dom.js'
import { arrange, fill } from './editing.js'
import { extraFields, fieldRow, mainFields, stepList } from './fields.js'
import { Claims, problemList } from './problems.js'
import { state } from './state.js'

/** @import { Scope } from './controls.js' */

/** @type {(word: string, ...content: Child[]) => Tree} */
const clause = (word, ...content) =>
  h('div.clause', { role: 'group', 'aria-label': word }, h('h3', {}, word), h('div', {}, content))

/** @type {(event: Field, count: number, scope: Scope) => Tree} */
function eventRow(event, count, { claims }) {
  const { path, value, choices = [] } = event
  /** @type {Handler} */
  const onchange = ({ currentTarget }) => fill({ op: 'setEvent', path, value: currentTarget.value })
  return h(
    'div.event',
    spot(event),
    h('div.row', {}, select(choices, { 'aria-label': 'Event', value, onchange }), count > 1 && remover('this event', path)),
    problemList(claims.take(event)),
  )
}

/** @type {(hook: Hook, claims: Claims) => Child} */
function sentence(hook, claims) {
  const common = state.welcome?.names ?? []
  const scope = { claims, names: [...hook.names, ...common] }
  const afterScope = { claims, names: [...hook.afterNames, ...scope.names] }
  const filterScope = { claims, names: hook.names.filter(({ text }) => text.startsWith('options.')) }
  // A hook with no steps has that for its only mistake, which belongs where they are missing.
  const isEmpty = !hook.do.from && !hook.after?.from
  const lacking = isEmpty ? claims.take({ from: hook.from, to: hook.from }) : []
  const steps = stepList(hook.do, scope)
  const after = hook.after && stepList(hook.after, afterScope)
  const afterHelp = h('p.help', {}, 'These steps run once it has happened, and can see its result.')
  return [
    clause(
      'When',
      hook.events.map((event) => eventRow(event, hook.events.length, scope)),
    ),
    clause(
      'Only if',
      mainFields(hook.fields, filterScope),
      conditionList(hook.conditions, scope),
      conditionAdders(hook.conditions, scope),
    ),
    clause('Then', steps, problemList(lacking.map((problem) => ({ ...problem, hint: 'Add a step.' })))),
    h(
      'div.clause.last',
      {},
      h('div', {}),
      h(
        'div',
        {},
        after &&
          h('details.extras.after', { opens: Boolean(hook.after?.from) }, h('summary', {}, 'Afterwards'), afterHelp, after),
        extraFields(hook.fields, filterScope),
      ),
    ),
  ]
}

/** @type {(hook: Hook, i: number, count: number, claims: Claims) => Tree} */
function hookCard(hook, i, count, claims) {
  const name = `hook ${i + 1}`
  const body = hook.isByHand ? byHand(hook) : sentence(hook, claims)
  const title = h('h2', {}, `Hook ${i + 1}`, hook.title && h('span.chip', {}, hook.title))
  const heading = h('div.heading', {}, title, movers(name, hook.path, count))
  return h('section.card', { ...spot(hook), 'aria-label': name }, heading, body, problemList(claims.take(hook)))
}

/** @type {(form: Form, problems: Finding[]) => Child} */
export function forms({ about, hooks, others }, problems) {
  const claims = new Claims(problems)
  const scope = { claims, names: [] }
  const add = () => arrange({ op: 'addHook', path: ['hooks'] }, firstControl(['hooks', hooks.length]))
  const rest = others.map((field) => fieldRow(field, scope))
  return [
    h('section.card', { 'aria-label': 'About this mod' }, mainFields(about, scope), extraFields(about, scope)),
    h(
      'div',
      {},
      hooks.map((hook, i) => hookCard(hook, i, hooks.length, claims)),
    ),
    button('Add a hook', add, '.add.wide'),
    problemList(claims.left),
    rest.length > 0 && h('section.card', {}, h('div.heading', {}, h('h2', {}, 'Other parts')), rest),
  ]
}
