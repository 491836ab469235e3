// Try it: moves in a simulated session, and what came of them.

import { call } from './api.js'
import { button, h, select } from './dom.js'
import { replay } from './editing.js'
import { saveTest } from './keeping.js'
import { showLine } from './source.js'
import { inTurn, redraw, state, tell } from './state.js'

const kinds = { command: 'Command', edit: 'File edit', prompt: 'Prompt', stop: 'Stop', context: 'Context', time: 'Clock' }

const waits = { 10: '10 seconds', 60: '1 minute', 300: '5 minutes', 900: '15 minutes', 3600: '1 hour' }

/** What is filled in for the next move. */
const next = { kind: 'command', command: '', path: '', content: '', prompt: '', percent: '50', seconds: '60' }

/** @type {Record<string, string>} */
const effectNames = {
  toast: 'Toast',
  fault: 'Fault',
  limit: 'Not tried',
  rewrite: 'Changed',
  relay: 'Sent to Claude',
  tell: 'Told to Claude',
  row: 'Recorded',
  program: 'Would run',
  fetch: 'Would fetch',
  write: 'Would write',
  model: 'Would ask a model',
  status: 'Status line',
  print: 'Printed',
  notice: 'Notice',
  draft: 'Prompt box',
  output: 'Answer',
  added: 'Added',
  sound: 'Sound',
  slash: 'Would run',
}

/** @type {Record<string, string>} */
const verdicts = { denied: 'Refused', asked: 'You are asked', allowed: 'Goes ahead' }

/** @type {(name: keyof next) => Props} */
const bound = (name) => ({ value: next[name], oninput: ({ currentTarget }) => ((next[name] = currentTarget.value), redraw()) })

/** @type {(label: string, name: keyof next, placeholder: string, required?: boolean) => Tree} */
const line = (label, name, placeholder, required = true) =>
  h('label', {}, label, h('input.code', { ...bound(name), placeholder, required, spellcheck: 'false', autocomplete: 'off' }))

/** @returns {Child} */
function blanks() {
  switch (next.kind) {
    case 'command':
      return line('Claude runs', 'command', 'for example git push --force')
    case 'edit':
      return [line('Claude writes to the file', 'path', 'for example .env'), line('this text', 'content', '', false)]
    case 'prompt':
      return line('You say', 'prompt', 'a prompt, or a /command')
    case 'context':
      return h(
        'label',
        {},
        `The context is ${next.percent}% full`,
        h('input', { type: 'range', min: 1, max: 100, ...bound('percent') }),
      )
    case 'time':
      return h(
        'label',
        {},
        'The clock moves on by',
        select(
          Object.entries(waits).map(([value, label]) => ({ value, label })),
          bound('seconds'),
        ),
      )
    default:
      return h('p', {}, 'Claude has answered, and wants to stop.')
  }
}

/** @type {Handler} */
function play(event) {
  event.preventDefault()
  const { kind } = next
  const text = { command: next.command, edit: next.content, prompt: next.prompt }[kind] ?? ''
  const move = {
    kind,
    text,
    path: kind === 'edit' ? next.path : '',
    amount: Number(kind === 'time' ? next.seconds : next.percent),
  }
  inTurn(async () => {
    if (!state.draft) return
    state.session = await call('try', { ...state.draft, moves: [...state.moves, move] })
    state.moves.push(move)
    tell('')
  })
}

function moveForm() {
  const choices = Object.entries(kinds).map(([kind, label]) => {
    const onchange = () => ((next.kind = kind), redraw())
    return h('label', {}, h('input', { type: 'radio', name: 'kind', checked: next.kind === kind, onchange }), label)
  })
  return h(
    'form.move',
    { onsubmit: play },
    h('div.kinds', { role: 'radiogroup', 'aria-label': 'What happens' }, choices),
    h('div.row', {}, h('div.blanks', {}, blanks()), h('button.primary', {}, 'Try')),
    h('p.help', {}, 'Nothing is really run, fetched or written. A program counts as ending well, with no output.'),
  )
}

/** @type {(hook: Reached) => Tree} */
function reached({ name, line: at, fired, why }) {
  const number = (state.form?.hooks.findIndex(({ from, to }) => at >= from && at <= to) ?? -1) + 1
  const title = button(
    number ? `Hook ${number}${name && ` (${name})`}` : `The command at line ${at}`,
    () => showLine(at),
    '.link',
  )
  return h(
    'li' + (fired ? '.fired' : ''),
    {},
    title,
    fired ? ' fired' : ' did not fire',
    h(
      'ul',
      {},
      why.map((text) => h('li', {}, text)),
    ),
  )
}

/** @type {(turn: Turn) => Tree} */
function turnCard({ title, verdict, reason, effects, hooks }) {
  const rows = effects.map(({ kind, text }) => [h('dt', {}, effectNames[kind] ?? kind), h('dd.' + kind, {}, text || '(empty)')])
  return h(
    'li.turn',
    {},
    h('div.heading', {}, h('h3', {}, title), verdict && h('span.verdict.' + verdict, {}, verdicts[verdict])),
    h('dl', {}, reason && [h('dt', {}, 'Reason'), h('dd', {}, reason)], rows),
    hooks.length > 0
      ? h('ul.reached', {}, hooks.map(reached))
      : effects.length === 0 && h('p.help', {}, 'No hook is on this event.'),
  )
}

/** @type {(session: Session) => Child} */
function screen({ status, views }) {
  const parts = [...views, { site: 'status line', text: status }].filter(({ text }) => text)
  return parts.map(({ site, text }) => h('figure.screen', {}, h('figcaption', {}, `The ${site}`), h('pre', {}, text)))
}

export function tryPanel() {
  const { session, moves } = state
  if (!state.checked?.can) return h('div.padded', {}, h('p.help', {}, 'You can try the mod once it has no mistakes.'))
  const turns = session?.turns.filter(({ effects, hooks }, i) => i > 0 || effects.length + hooks.length > 0).reverse() ?? []
  const restart = () => inTurn(() => ((state.moves = []), replay()))
  const last = moves.length > 0 ? turns[0] : undefined
  return h(
    'div.padded',
    {},
    moveForm(),
    h('p.unseen', { role: 'status' }, last && `${last.title}. ${verdicts[last.verdict] ?? ''} ${last.reason}`),
    h('div', {}, session && screen(session)),
    h(
      'div.heading',
      { hidden: moves.length === 0 },
      h('h2', {}, 'So far, newest first'),
      button('Start again', restart, '.small'),
      button('Save as a test', saveTest, '.small'),
    ),
    h('ol.turns', {}, turns.map(turnCard)),
  )
}
