// What changes the text of the mod.

import { call } from './api.js'
import { idOf, inTurn, state, tell } from './state.js'

/** The field of the last change. A run of typing in one is undone at once. */
let lastKey = ''

/** @type {(draft: Draft, text: string, key?: string) => void} */
export function setText(draft, text, key = '') {
  if (text === draft.text) return
  if (!key || key !== lastKey) state.undo.push(draft.text)
  state.redo = []
  draft.text = text
  lastKey = key
}

/**
 * Has the server make a change, if there is one, and check the result.
 * @param {{edit?: Edit, fix?: number}} change
 * @param {string} key
 */
export async function check(change = {}, key = '') {
  const { draft } = state
  if (!draft) return
  const sent = draft.text
  const checked = await call('edit', { ...draft, ...change })
  if (draft !== state.draft || draft.text !== sent) return // It has been typed over, and will be checked again.
  setText(draft, checked.text, key)
  state.isRefused = false
  state.checked = checked
  state.form = checked.form ?? state.form
  tell('')
  await replay()
}

/** Plays the session again, if it can be seen, so that it is always that of the mod as it stands. */
export async function replay() {
  const { draft, moves } = state
  if (!draft || state.tab !== 'try') return
  let session = null
  try {
    session = state.checked?.can ? await call('try', { ...draft, moves }) : null
  } finally {
    state.session = session
  }
}

/** @type {(draft: Draft) => Promise<void>} */
export async function begin(draft) {
  const fresh = { checked: null, form: null, undo: [], redo: [], typed: new Set(), moves: [], session: null, tab: 'source' }
  Object.assign(state, fresh, { draft, savedText: draft.text, focus: 'h1' })
  lastKey = ''
  await check()
}

/** @type {(edit: Edit) => void} Sets a value, as it is typed or picked. */
export function fill(edit) {
  inTurn(() => take(edit, idOf(edit.path)), edit.op + idOf(edit.path))
}

/** @type {(path: Path, name: string) => void} The path is changed in place, as edits of the value may be waiting with it. */
export function rename(path, name) {
  inTurn(async () => {
    await take({ op: 'rename', path, value: name }, 'a name in ' + idOf(path.slice(0, -1)))
    path[path.length - 1] = name.trim()
  })
}

/** @type {(edit: Edit, key: string) => Promise<void>} */
async function take(edit, key) {
  state.isRefused = true
  await check({ edit }, key)
}

/** @type {(edit: Edit, focus?: string) => void} Adds, moves or removes a part. */
export function arrange(edit, focus = '') {
  inTurn(async () => {
    await check({ edit })
    state.focus = focus
    if (edit.op === 'remove' || edit.op === 'swap') state.typed.clear()
  })
}

/** @type {(problem: Finding) => void} */
export function fix(problem) {
  inTurn(() => check({ fix: state.checked?.problems.indexOf(problem) ?? -1 }))
}

/** @type {(text: string) => void} */
export function typeSource(text) {
  // Each line is a step of its own to undo.
  if (state.draft) setText(state.draft, text, `source of ${text.split('\n').length}`)
  inTurn(() => check(), 'check')
}

/** @type {(from: 'undo' | 'redo') => void} */
export function stepThrough(from) {
  inTurn(async () => {
    const text = state[from].pop()
    if (text === undefined || !state.draft) return
    state[from === 'undo' ? 'redo' : 'undo'].push(state.draft.text)
    state.draft.text = text
    lastKey = ''
    await check()
  })
}
