import { h } from './dom.js'

/** @type {(can: Ability[]) => Child} */
export function abilityList(can) {
  if (can.length === 0) return h('p', {}, 'It sees nothing, and does nothing.')
  const items = can.map(({ what, detail }) => h('li', {}, what, detail && [' ', h('code', {}, detail)]))
  return [h('p', {}, 'This mod can:'), h('ul.abilities', {}, items)]
}

/** @type {(can: Ability[] | null) => Tree} */
export function abilitiesPanel(can) {
  if (!can) return h('div.padded', {}, h('p.help', {}, 'This shows once the mod has no mistakes.'))
  const note = 'Once you publish it, its page in the marketplace has this list too.'
  return h('div.padded', {}, abilityList(can), h('p.help', {}, note))
}
