// The forms with which the person makes something happen under Try it.

import { button, h, select } from './dom.js'
import { picker } from './menu.js'
import { wantLabel } from './setup.js'
import { redraw, state, tell } from './state.js'

const waits = { 10: '10 seconds', 60: '1 minute', 300: '5 minutes', 900: '15 minutes', 3600: '1 hour' }

/** @type {(start: string) => Choice[]} */
const lengths = (start) => Object.entries(waits).map(([value, label]) => ({ value, label: start + label }))

/** What is filled in for the next move. */
const next = {
  kind: 'command',
  command: '',
  path: '',
  content: '',
  address: '',
  prompt: '',
  percent: '50',
  seconds: '60',
  lasted: '0',
  tool: '',
  want: '0',
  outcome: 'fails',
  answer: '',
}

/** @type {Record<string, string>} */
let toolArguments = {}

/** So many of a tool's arguments are shown at once. */
const mostArguments = 5

/** @type {(name: keyof next) => Props} */
const bound = (name) => ({ value: next[name], oninput: ({ currentTarget }) => ((next[name] = currentTarget.value), redraw()) })

/** @type {(label: string, name: keyof next, placeholder: string, required?: boolean) => Tree} */
const line = (label, name, placeholder, required = true) =>
  h('label', {}, label, h('input.code', { ...bound(name), placeholder, required, spellcheck: 'false', autocomplete: 'off' }))

const turnLengths = [{ value: '0', label: 'at once' }, ...lengths('after a turn of ')]

const slider = () => h('input', { type: 'range', min: 1, max: 100, ...bound('percent') })

/** @type {(name: string) => Tree} */
const argumentBox = (name) =>
  h(
    'label.argument',
    {},
    name,
    h('input.code', {
      typed: toolArguments[name],
      oninput: ({ currentTarget }) => void (toolArguments[name] = currentTarget.value),
    }),
  )

function connectorBlanks() {
  const tools = state.welcome?.tools ?? []
  const choices = tools.map(({ name, label, isOwn }) => ({ value: name, label, help: isOwn ? 'One of yours' : '' }))
  const onpick = (/** @type {string} */ tool) => ((next.tool = tool), (toolArguments = {}), redraw())
  const boxes = tools.find(({ name }) => name === next.tool)?.arguments.map(argumentBox) ?? []
  const rest = boxes.slice(mostArguments)
  return [
    h(
      'div',
      {},
      'Claude uses the tool',
      picker({ id: 'connector-tool', choices, onpick, takesTyped: true }, next.tool, 'Tool of a connector'),
    ),
    boxes.slice(0, mostArguments),
    rest.length > 0 && h('details', {}, h('summary', {}, 'Its other arguments'), rest),
  ]
}

const wanted = () => state.session?.wants[Number(next.want)] ?? state.session?.wants[0]

function outsideBlanks() {
  const wants = state.session?.wants.map((want, i) => ({ value: String(i), label: wantLabel(want) })) ?? []
  const outcomes = [
    { value: 'fails', label: 'fails' },
    { value: '', label: 'answers' },
    ...(wanted()?.kind === 'address' ? [{ value: 'missing', label: 'is down' }] : []),
  ]
  return [
    h('label', {}, 'From now on', select(wants, bound('want'))),
    h('label', {}, 'It', select(outcomes, bound('outcome'))),
    line('with the text', 'answer', '', false),
  ]
}

/** @type {Record<string, [label: string, blanks: () => Child]>} The kinds of move, with what is filled in for each. */
const kinds = {
  command: ['Command', () => line('Claude runs', 'command', 'for example git push --force')],
  edit: ['Edit', () => [line('Claude writes to the file', 'path', 'for example .env'), line('this text', 'content', '', false)]],
  read: ['Read', () => line('Claude reads the file', 'path', 'for example ~/.ssh/config')],
  site: ['Site', () => line('Claude fetches the page', 'address', 'for example https://example.com')],
  connector: ['Connector', connectorBlanks],
  prompt: ['Prompt', () => line('You say', 'prompt', 'a prompt, or a /command')],
  stop: ['Stop', () => h('label', {}, 'Claude wants to stop', select(turnLengths, bound('lasted')))],
  context: ['Context', () => h('label', {}, `The context is ${next.percent}% full`, slider())],
  time: ['Clock', () => h('label', {}, 'The clock moves on by', select(lengths(''), bound('seconds')))],
  outside: ['Outside', outsideBlanks],
}

/** @type {(moves: Move[]) => void} */
export function setMoves(moves) {
  state.moves = moves
  tell('')
  redraw()
}

/** @type {(move: Move) => void} */
export const play = (move) => setMoves([...state.moves, move])

/** @type {Handler} */
function onsubmit(event) {
  event.preventDefault()
  const { kind } = next
  if (kind === 'connector') return play({ kind, path: next.tool, arguments: { ...toolArguments } })
  if (kind === 'outside') return play({ kind, want: wanted(), answer: { outcome: next.outcome, text: next.answer } })
  const text = { command: next.command, edit: next.content, site: next.address, prompt: next.prompt }[kind]
  play({
    kind,
    text,
    path: kind === 'edit' || kind === 'read' ? next.path : '',
    amount: Number({ time: next.seconds, stop: next.lasted }[kind] ?? next.percent),
  })
}

/** @type {(section: string) => Entry[]} */
const entriesOf = (section) => state.form?.sections.find(({ key }) => key === section)?.entries ?? []

/** @type {(tool: Entry) => Tree} */
function toolForm({ name, inputs: names = [] }) {
  /** @type {Handler} */
  const use = (event) => {
    event.preventDefault()
    const typed = [...event.currentTarget.querySelectorAll('input')].map(({ value }, i) => [names[i], value])
    play({ kind: 'tool', path: name, arguments: Object.fromEntries(typed) })
  }
  const boxes = names.map((argument) => h('label', {}, argument, h('input.code', {})))
  const row = h('div.row', {}, boxes.length > 0 && h('div.blanks', {}, boxes), h('button', {}, `Claude uses ${name}`))
  return h('form.move', { onsubmit: use }, row)
}

/**
 * Plays a command. One with words in capitals goes into the prompt's box instead, since those stand for the person's own words.
 * @type {(form: string) => void}
 */
function typeCommand(form) {
  if (!/ [A-Z]/.test(form)) return void play({ kind: 'prompt', text: `/${form}` })
  Object.assign(next, { kind: 'prompt', prompt: `/${form}` })
  redraw()
}

function moveForm() {
  const choices = Object.entries(kinds)
    .filter(([kind]) => kind !== 'outside' || wanted())
    .map(([kind, [label]]) => {
      const onchange = () => ((next.kind = kind), redraw())
      return h('label', {}, h('input', { type: 'radio', name: 'kind', checked: next.kind === kind, onchange }), label)
    })
  const commands = entriesOf('commands').map(({ name = '' }) => button(`Type /${name}`, () => typeCommand(name), '.small'))
  const keys = entriesOf('views').flatMap(({ inputs }) => inputs ?? [])
  const presses = state.session?.views?.length
    ? keys.map((name) => button(`Press ${name}`, () => play({ kind: 'key', text: name }), '.small'))
    : []
  return h(
    'form.move',
    { onsubmit },
    h('div.kinds', { role: 'radiogroup', 'aria-label': 'What happens' }, choices),
    h('div.row', {}, h('div.blanks', {}, kinds[next.kind]?.[1]()), h('button.primary', {}, 'Try')),
    h('div.adders', { hidden: commands.length + presses.length === 0 }, commands, presses),
    h('p.help', {}, 'Nothing is really run, fetched or written.'),
  )
}

export const moveForms = () => [moveForm(), h('div', {}, entriesOf('tools').map(toolForm))]
