import { byHand, nameChoices, remover, spot, textBox } from './controls.js'
import { button, h, select } from './dom.js'
import { arrange, fill } from './editing.js'
import { picker } from './menu.js'
import { problemList } from './problems.js'
import { firstControl, idOf, redraw, state } from './state.js'

/** @import { Scope } from './controls.js' */

/** @type {(kind: string | undefined) => Test[]} */
const testsFor = (kind) => state.welcome?.tests.filter((test) => test.kind === kind) ?? []

/** @type {(name: Name) => Simple} */
const firstTestOf = (name) => ({
  field: name.text,
  test: testsFor(name.kind)[name.choices ? 2 : 0]?.name ?? '',
  value: name.choices?.[0] ?? '',
})

/** @type {(path: Path, simple: Simple, names: Name[]) => Child} */
function picked(path, simple, names) {
  // A number that is mistyped stands in the YAML as text.
  if (names.find(({ text }) => text === simple.field)?.kind === 'number')
    simple.test = simple.test.replace(/^text (?=[=!]=)/, 'number ')
  const kind = simple.test.split(' ')[0]
  const name = names.find(({ text }) => text === simple.field) ?? { text: simple.field, label: simple.field, kind }
  const fields = [...new Set([...names.filter((other) => other.kind), name])]
  // The parts are changed in place, as another may be set before this is drawn again.
  const set = (/** @type {Partial<Simple>} */ part) => fill({ op: 'set', path, simple: { ...Object.assign(simple, part) } })
  const onpick = (/** @type {string} */ value) => {
    const next = fields.find(({ text }) => text === value)
    if (next) set(next.kind === kind ? { field: next.text } : firstTestOf(next))
  }
  const choices = `${idOf(path)}--choices`
  const tests = testsFor(kind).map((test) => ({ value: test.name, label: test.label }))
  const options = name.choices?.map((value) => h('option', { value }))
  return [
    picker({ id: `${idOf(path)}--what`, choices: nameChoices(fields), onpick }, simple.field, 'What to test'),
    select(tests, {
      'aria-label': 'Test',
      value: simple.test,
      onchange: ({ currentTarget }) => set({ test: currentTarget.value }),
    }),
    kind !== 'switch' &&
      h('input', {
        'aria-label': 'Value',
        placeholder: name.isTime ? 'such as 2 minutes' : kind === 'number' ? 'such as 1500' : undefined,
        list: name.choices && choices,
        typed: simple.value,
        oninput: ({ currentTarget }) => set({ value: currentTarget.value }),
      }),
    h('datalist', { id: choices }, options),
  ]
}

/** @type {(condition: Condition, scope: Scope) => Tree} */
function conditionRow(condition, { claims, names }) {
  const { path, simple, text, isUnless } = condition
  const [id, problems] = [idOf(path), claims.take(condition)]
  const isPicked = simple && !state.typed.has(id)
  const onchange = (/** @type {string} */ value) => (state.typed.add(id), fill({ op: 'set', path, value }))
  const typed = () =>
    textBox(
      { value: text, onchange, names, isExpression: true },
      { 'aria-label': 'Condition', 'aria-invalid': problems.length > 0 },
    )
  const toggle = () => {
    if (!state.typed.delete(id)) state.typed.add(id)
    state.focus = firstControl(path)
    redraw()
  }
  // A rule's own conditions already stand under the words "Only if".
  const isInRule = path.length === 4 && path[0] === 'hooks'
  const joint = h('span.joint', { hidden: isInRule && !isUnless }, isUnless ? 'unless' : 'if')
  const parts = condition.isByHand ? byHand(condition) : isPicked ? picked(path, simple, names) : typed()
  return h(
    'li.condition',
    spot(condition),
    h('div.row', {}, joint, h('div.parts', {}, parts), remover('this condition', path)),
    h(
      'p.help',
      {},
      !isPicked && 'Start typing a name to see what there is.',
      simple && [' ', button(isPicked ? 'Type it instead' : 'Pick it instead', toggle, '.link')],
    ),
    problemList(problems),
  )
}

/** @type {(field: Field, scope: Scope) => Tree} */
export function conditionList({ conditions = [] }, scope) {
  const rows = conditions.map((condition) => conditionRow(condition, scope))
  return h('ul.conditions', { 'data-key': 'conditions' }, rows)
}

/** @type {(field: Field, key: string, scope: Scope) => void} The key is when or unless. */
export function addCondition({ path }, key, { names }) {
  const name = names.find(({ kind, isRare }) => kind && !isRare)
  if (name) arrange({ op: 'add', path: [...path.slice(0, -1), key], simple: firstTestOf(name) })
}
