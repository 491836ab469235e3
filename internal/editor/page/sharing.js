// What installs, removes and publishes a mod.

import { abilityList } from './abilities.js'
import { call } from './api.js'
import { h } from './dom.js'
import { check, load } from './editing.js'
import { write } from './keeping.js'
import { agrees, ask } from './question.js'
import { playTests } from './tests.js'
import { queued, state, tell } from './state.js'

const mistakes = "Mend the mod's mistakes first."

export const install = queued(async () => {
  await check()
  const { draft, checked } = state
  if (!draft || !checked?.can) return tell(mistakes, true)
  const { name, state: standing, from, former } = checked.standing
  const isOther = standing === 'other'
  const warnings = [
    isOther &&
      `Another mod named ${name} is installed, from ${from}. This one would take its place. To have both, give this one another name.`,
    former && `It is installed under its old name, ${former}. That one will be removed.`,
  ].map((warning) => warning && h('p.problem.warning', {}, warning))
  const text = [warnings, h('p', {}, 'Claude Code will run it in all your projects.'), abilityList(checked.can)]
  const title = isOther ? `Replace the installed ${name}?` : 'Install this mod?'
  if (!(await agrees(title, text, isOther ? 'Replace it' : 'Save and install')) || !(await write())) return
  await call('install', { ...draft, replaces: from })
  if (former) await call('uninstall', { name: former })
  await check()
  tell('Saved and installed. Claude Code loads it at its next start, or at /reload-plugins.')
})

/** @type {(name: string) => void} */
export const uninstall = queued(async (name) => {
  const text = 'Claude Code will no longer run it. The file that it was made from stays.'
  if (!(await agrees(`Remove ${name}?`, text, 'Remove it'))) return
  await call('uninstall', { name })
  state.welcome = await call('start', {})
  await check()
  tell(`Removed ${name}.`)
})

let folder = '~/our-mods'

export const publish = queued(async () => {
  const { draft, checked } = state
  if (!draft || !checked?.can) return tell(mistakes, true)
  if (checked.problems.length > 0) return tell('A mod for others may have no warning. Mend those first.', true)
  const field = h('input.code', {
    value: folder,
    spellcheck: 'false',
    oninput: ({ currentTarget }) => void (folder = currentTarget.value),
  })
  const intro =
    'The folder becomes a marketplace. Share it, and others install the mod from there with no modctl. A changed mod gets a new version.'
  const text = [h('p', {}, intro), h('p', {}, h('label', {}, 'Folder', field))]
  if (!(await agrees('Publish this mod', text, 'Save and publish')) || !(await write())) return
  if ((await call('playTests', draft)).some(({ failure }) => failure)) {
    await playTests()
    return tell('Nothing was published, as a saved test fails.', true)
  }
  const [title, said] = await call('publish', { ...draft, to: folder }).then(
    (out) => ['Published', out],
    (/** @type {Error} */ error) => ['Nothing was published', error.message],
  )
  const file = await call('open', draft)
  if (file.version !== draft.version) await load(file)
  await ask(title ?? '', h('pre.output', {}, said), ['Close'])
})
