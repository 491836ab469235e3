import { abilitiesPanel } from './abilities.js'
import { call } from './api.js'
import { button, byId, drawKeepingFocus, h } from './dom.js'
import { check, replay, stepThrough } from './editing.js'
import { forms } from './forms.js'
import { gallery } from './gallery.js'
import { install, isChanged, leave, open, save } from './keeping.js'
import { showLine, sourcePanel, spotlight } from './source.js'
import { changes, inTurn, isBusy, redraw, state, tell } from './state.js'
import { tryPanel } from './tryout.js'

const tabs = { source: 'YAML', try: 'Try it', can: 'What it can do' }

/** @type {(tab: string) => void} */
function showTab(tab) {
  Object.assign(state, { tab, focus: `#tab-${tab}` })
  inTurn(replay)
}

function tabList() {
  const names = Object.keys(tabs)
  /** @type {Handler} */
  const onkeydown = ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[key]
    if (step) showTab(names[(names.indexOf(state.tab) + step) % names.length] ?? state.tab)
  }
  const buttons = Object.entries(tabs).map(([name, label]) => {
    const isShown = name === state.tab
    const props = {
      id: `tab-${name}`,
      role: 'tab',
      'aria-selected': isShown,
      'aria-controls': 'panel',
      tabindex: isShown ? 0 : -1,
    }
    return button(label, () => showTab(name), '', props)
  })
  return h('div.tabs', { role: 'tablist', onkeydown }, buttons)
}

/** @type {(problems: Finding[]) => Tree} */
function health(problems) {
  const errors = problems.filter(({ severity }) => severity === 'error')
  const [worst, kind, word] = errors.length > 0 ? [errors, 'error', 'mistake'] : [problems, 'warning', 'warning']
  const count = `${worst.length} ${word}${worst.length > 1 ? 's' : ''}`
  const content =
    worst.length > 0 ? button(count, () => showLine(worst[0]?.line ?? 0), '.badge.' + kind) : h('span.badge', {}, 'No problems')
  return h('div', { role: 'status' }, content)
}

/** @type {(draft: Draft, checked: Checked) => Tree} */
function toolbar(draft, checked) {
  return h(
    'header.toolbar',
    {},
    !state.welcome?.open && button('‹ All mods', leave, '.quiet'),
    h('h1', { tabindex: -1 }, checked.file),
    h('span.help', {}, isChanged() || !draft.version ? 'not saved' : 'saved'),
    health(checked.problems),
    button('Undo', () => stepThrough('undo'), '.quiet', { 'aria-disabled': state.undo.length === 0 }),
    button('Redo', () => stepThrough('redo'), '.quiet', { 'aria-disabled': state.redo.length === 0 }),
    button('Install', install),
    button('Save', save, '.primary', { 'aria-keyshortcuts': 'Control+S Meta+S' }),
  )
}

/** @type {Child} While the server is at work, the forms stay as they are: they are ahead of the text. */
let shownForms = null

/** @type {(draft: Draft, checked: Checked) => Child} */
function editor(draft, checked) {
  if (!isBusy() || !shownForms) shownForms = state.form && forms(state.form, checked.form ? checked.problems : [])
  /** @type {Record<string, () => Child>} */
  const panels = {
    source: () => sourcePanel(draft.text, checked.problems),
    try: tryPanel,
    can: () => abilitiesPanel(checked.can),
  }
  const panel = panels[state.tab]?.()
  const stale = h('p.stale', { hidden: checked.form !== null }, 'The forms are back once the YAML can be read.')
  return [
    toolbar(draft, checked),
    h(
      'main.editor',
      {},
      h('section.forms', { 'aria-label': 'Forms' }, stale, h('div', { inert: !checked.form }, shownForms)),
      h(
        'section.side',
        {},
        tabList(),
        h('div.panel', { id: 'panel', role: 'tabpanel', 'aria-labelledby': `tab-${state.tab}` }, panel),
      ),
    ),
  ]
}

function notice() {
  const { text, isBad } = state.notice
  const close = button('✕', () => (tell(''), redraw()), '.icon', { 'aria-label': 'Close this message' })
  return h('aside.notices', { 'aria-live': 'polite' }, text && h('p.notice' + (isBad ? '.error' : ''), {}, text, close))
}

changes.addEventListener('change', () => {
  const { welcome, draft, checked } = state
  if (!draft) shownForms = null
  drawKeepingFocus(byId('app'), [draft && checked ? editor(draft, checked) : welcome && gallery(welcome), notice()])
  document.title = draft && checked ? `${isChanged() ? '• ' : ''}${checked.file} – modctl edit` : 'modctl edit'
  byId('app').ariaBusy = String(isBusy())
  if (isBusy()) return
  const wanted = state.focus && document.querySelector(state.focus)
  if (wanted instanceof HTMLElement) wanted.focus()
  if (wanted instanceof HTMLInputElement) wanted.select()
  state.focus = ''
  spotlight()
})

document.addEventListener('focusin', spotlight)
document.addEventListener('keydown', (event) => {
  if (!(event.ctrlKey || event.metaKey) || !state.draft) return
  const isTyping = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement
  if (event.key === 's') save()
  else if (event.key.toLowerCase() === 'z' && !isTyping) stepThrough(event.shiftKey ? 'redo' : 'undo')
  else return
  event.preventDefault()
})
// A field that was refused goes back to what the text has.
document.addEventListener('focusout', () => state.isRefused && setTimeout(() => inTurn(() => check())))
window.addEventListener('beforeunload', (event) => isChanged() && event.preventDefault())

inTurn(async () => {
  state.welcome = await call('start', {})
  if (state.welcome.open) await open(state.welcome.open)
})
