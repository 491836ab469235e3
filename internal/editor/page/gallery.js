import { h } from './dom.js'
import { begin } from './editing.js'
import { open } from './keeping.js'
import { inTurn } from './state.js'

/** @type {(title: string, text: string, start: () => Promise<void>, style?: string) => Tree} */
function card(title, text, start, style = '') {
  const props = { type: 'button', onclick: () => inTurn(start) }
  return h('li', {}, h('button.choice' + style, props, h('strong', {}, title), h('span', {}, text)))
}

/** @type {(text: string) => () => Promise<void>} */
const from = (text) => () => begin({ file: '', text, version: '' })

/** @type {(welcome: Welcome) => Tree} */
export function gallery({ folder, files, blank, gallery: shipped }) {
  const own = files.map((file) => card(file.replace(/\/mod\.ya?ml$/, ''), `Open ${file}`, () => open(file)))
  return h(
    'main.gallery',
    {},
    h('h1', { tabindex: -1 }, 'Make a mod for Claude Code'),
    h('p.lead', {}, 'A mod is a list of hooks: when something happens, and only if it fits, then do this.'),
    h('h2', {}, 'Your own'),
    h('p.help', {}, 'They are kept in ', h('code', {}, folder)),
    h('ul.choices', {}, card('Start from blank', 'Build a new mod with forms.', from(blank), '.primary'), own),
    h('h2', {}, 'Or start from a copy of one of these'),
    h(
      'ul.choices',
      {},
      shipped.map((mod) => card(mod.name, mod.description, from(mod.text))),
    ),
  )
}
