import { h } from './dom.js'

/** @type {(can: Ability[]) => Child} */
export function abilityList(can) {
  if (can.length === 0) return h('p', {}, 'It sees nothing of your work, and changes nothing.')
  const items = can.map(({ what, detail }) => h('li', {}, what, detail && [' ', h('code', {}, detail)]))
  return [h('p', {}, 'This mod can:'), h('ul.abilities', {}, items)]
}

/** @type {(can: Ability[] | null) => Tree} */
export function abilitiesPanel(can) {
  if (!can) return h('div.padded', {}, h('p.help', {}, 'This shows once the mod has no mistakes.'))
  const note = 'Besides that, any mod can show you messages. Whoever installs it from a marketplace sees this same list.'
  return h('div.padded', {}, abilityList(can), h('p.help', {}, note))
}
