// What opens, saves and installs a mod.

import { abilityList } from './abilities.js'
import { call, Conflict } from './api.js'
import { h } from './dom.js'
import { begin, check, setText } from './editing.js'
import { ask } from './question.js'
import { inTurn, state, tell } from './state.js'

export const isChanged = () => state.draft !== null && state.draft.text !== state.savedText

/** @type {(file: string) => Promise<void>} */
export const open = async (file) => begin(await call('open', { file }))

export function leave() {
  inTurn(async () => {
    const answer =
      isChanged() && (await ask('Save your changes?', 'If you do not, they are lost.', ['Cancel', 'Do not save', 'Save']))
    if (answer === 'Cancel' || (answer === 'Save' && !(await write()))) return
    Object.assign(state, { welcome: await call('start', {}), draft: null, focus: 'h1' })
    tell('')
  })
}

export function save() {
  inTurn(async () => {
    if (!(await write())) return
    tell(`Saved ${state.draft?.file}.` + (state.checked?.can ? '' : ' It has a mistake, so it cannot run yet.'))
  })
}

/** @type {(version?: string) => Promise<boolean>} It reports whether the mod is saved. */
async function write(version) {
  const { draft } = state
  if (!draft) return false
  if (state.isRefused) throw new Error('Nothing was saved, as the field that you are in cannot be taken as it is')
  try {
    const saved = await call('save', { ...draft, version: version ?? draft.version })
    Object.assign(draft, { file: saved.file, version: saved.version })
    state.savedText = saved.text
    return true
  } catch (error) {
    if (!(error instanceof Conflict)) throw error
    return (await mayOverwrite(draft, error)) && write(error.version)
  }
}

/** @type {(draft: Draft, conflict: Conflict) => Promise<boolean>} */
async function mayOverwrite(draft, conflict) {
  const file = state.checked?.file ?? draft.file
  if (!conflict.version) {
    return (
      (await ask(`${file} is gone`, 'It has been moved or deleted since you opened it.', ['Cancel', 'Save it again'])) !==
      'Cancel'
    )
  }
  const [title, text] = draft.version
    ? [
        `${file} has changed on disk`,
        'Something else has saved it since you opened it. If you load that, Undo brings yours back.',
      ]
    : [`There is already a ${file}`, 'To keep both, cancel and give this mod another name.']
  const answer = await ask(title, text, ['Cancel', 'Overwrite it', 'Load that file'])
  if (answer === 'Load that file') {
    const theirs = await call('open', { file })
    setText(draft, theirs.text)
    Object.assign(draft, theirs)
    state.savedText = theirs.text
    await check()
  }
  return answer === 'Overwrite it'
}

export function install() {
  inTurn(async () => {
    const { draft, checked } = state
    if (!draft || !checked?.can) return tell("Mend the mod's mistakes first.", true)
    const text = [h('p', {}, 'Claude Code will run it in all your projects.'), abilityList(checked.can)]
    if ((await ask('Install this mod?', text, ['Cancel', 'Save and install'])) === 'Cancel' || !(await write())) return
    await call('install', draft)
    tell('Saved and installed. Claude Code loads it at its next start, or at /reload-plugins.')
  })
}

export function saveTest() {
  inTurn(async () => {
    const { draft, moves } = state
    if (!draft) return
    const saved = await call('saveTest', { ...draft, moves })
    draft.file = saved.file
    tell(`Saved the test ${saved.test}. ` + (isChanged() || !draft.version ? 'Save the mod too.' : 'modctl test plays it.'))
  })
}
