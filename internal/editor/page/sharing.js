// What installs, removes and publishes a mod.

import { abilityList } from './abilities.js'
import { call } from './api.js'
import { h } from './dom.js'
import { check, load } from './editing.js'
import { write } from './keeping.js'
import { ask } from './question.js'
import { playTests } from './tests.js'
import { inTurn, state, tell } from './state.js'

const mistakes = "Mend the mod's mistakes first."

export function install() {
  inTurn(async () => {
    await check()
    const { draft, checked } = state
    if (!draft || !checked?.can) return tell(mistakes, true)
    const { name, state: standing, from, former } = checked.standing
    const isOther = standing === 'other'
    const loss =
      isOther &&
      h(
        'p.problem.warning',
        {},
        `Another mod named ${name} is installed, from ${from}. This one would take its place. To have both, give this one another name.`,
      )
    const renaming =
      former && h('p.problem.warning', {}, `It is installed under its old name, ${former}. That one will be removed.`)
    const text = [loss, renaming, h('p', {}, 'Claude Code will run it in all your projects.'), abilityList(checked.can)]
    const answer = await ask(isOther ? `Replace the installed ${name}?` : 'Install this mod?', text, [
      'Cancel',
      isOther ? 'Replace it' : 'Save and install',
    ])
    if (answer === 'Cancel' || !(await write())) return
    await call('install', { ...draft, replaces: from })
    if (former) await call('uninstall', { name: former })
    await check()
    tell('Saved and installed. Claude Code loads it at its next start, or at /reload-plugins.')
  })
}

/** @type {(name: string) => void} */
export function uninstall(name) {
  inTurn(async () => {
    const text = 'Claude Code will no longer run it. The file that it was made from stays.'
    if ((await ask(`Remove ${name}?`, text, ['Cancel', 'Remove it'])) === 'Cancel') return
    await call('uninstall', { name })
    state.welcome = await call('start', {})
    await check()
    tell(`Removed ${name}.`)
  })
}

let folder = '~/our-mods'

export function publish() {
  inTurn(async () => {
    const { draft, checked } = state
    if (!draft || !checked?.can) return tell(mistakes, true)
    if (checked.problems.length > 0) return tell('A mod for others may have no warning. Mend those first.', true)
    const field = h('input.code', {
      value: folder,
      spellcheck: 'false',
      oninput: ({ currentTarget }) => void (folder = currentTarget.value),
    })
    const text = [
      h(
        'p',
        {},
        'The folder becomes a marketplace. Share it, and others install the mod from there with no modctl. A changed mod gets a new version.',
      ),
      h('p', {}, h('label', {}, 'Folder', field)),
    ]
    if ((await ask('Publish this mod', text, ['Cancel', 'Save and publish'])) === 'Cancel' || !(await write())) return
    if ((await call('playTests', draft)).some(({ failure }) => failure)) {
      await playTests()
      return tell('Nothing was published, as a saved test fails.', true)
    }
    const [title, said] = await call('publish', { ...draft, to: folder }).then(
      (out) => ['Published', out.text],
      (/** @type {Error} */ error) => ['Nothing was published', error.message],
    )
    const file = await call('open', draft)
    if (file.version !== draft.version) await load(file)
    await ask(title ?? '', h('pre.output', {}, said), ['Close'])
  })
}
