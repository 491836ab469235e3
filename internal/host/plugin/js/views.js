/** @import { Elements, Node } from './types.js' */

/**
 * Turns the engine's nodes into Claude Code's elements.
 *
 * @param {Elements} elements
 * @param {Node[]} nodes
 * @param {(handle: number) => Promise<void>} press
 * @returns {unknown[]}
 */
export function elementsOf(elements, nodes, press) {
  return nodes.map(({ kind, text = '', color, bold, dim, wrap, border, gap, children = [], url, key, id, handle = 0 }) => {
    switch (kind) {
      case 'text':
        // An empty text would take no line.
        return h(elements.Text, given({ color, bold, dimColor: dim, wrap }), text || ' ')
      case 'link':
        return h(elements.Link, { href: url, label: text })
      case 'button':
        return h(elements.Button, given({ key: id, label: text || ' ', hotkey: key, onPress: () => press(handle) }))
      default: {
        const frame = border && { borderStyle: border, paddingX: 1 }
        return h(elements.Box, given({ flexDirection: kind, gap, ...frame }), ...elementsOf(elements, children, press))
      }
    }
  })
}

/** @param {Record<string, unknown>} props */
function given(props) {
  return Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined))
}
