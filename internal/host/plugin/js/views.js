/** @import { Drawing, Elements, Host, Next } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { drawViews } from '../../../../interp/internal/engine/screen.js'
import { describe } from './errors.js'

/**
 * Draws a pane, or the band with the rows of other plugins.
 * @type {(bridge: Bridge, host: Host, e: Drawing, next: Next) => Promise<Fields>}
 */
export async function drawSite(bridge, host, e, next) {
  const pane = e.component === 'Pane' ? e.requestId : ''
  const isOwn = bridge.wiring.plan.mods.some(({ views }) => views?.some((view) => view.pane === pane))
  if (!isOwn || (!pane && e.props.hasSurvey)) return next(e)
  /** @type {<T>(work: (task: Task, engine: Engine) => Promise<T>) => Promise<T | void>} */
  const attend = async (work) => {
    if (bridge.isExiting) return
    try {
      const engine = await bridge.load(host)
      return await engine.attend(bridge.performer(host), undefined, (task) => work(task, engine))
    } catch (error) {
      bridge.complain(host, describe(error))
    }
  }
  const nodes = (await attend((task, engine) => drawViews(engine, task, pane, e.props.bodyColumns))) ?? []
  if (!pane && nodes.length === 0) return next(e)
  const elements = host.elements(e)
  return h(elements.Box, { flexDirection: 'column' }, ...elementsOf(elements, nodes, attend), pane ? null : await next(e))
}

/**
 * Turns the engine's nodes into Claude Code's elements.
 *
 * @param {Elements} elements
 * @param {ViewNode[]} nodes
 * @param {(work: (task: Task) => Promise<void>) => Promise<void>} attend
 * @returns {unknown[]}
 */
function elementsOf(elements, nodes, attend) {
  return nodes.map(({ kind, text = '', color, bold, dim, wrap, border, gap, children = [], url, key, id, press }) => {
    switch (kind) {
      case 'text':
        // An empty text would take no line.
        return h(elements.Text, withoutEmpty({ color, bold, dimColor: dim, wrap }), text || ' ')
      case 'link':
        return h(elements.Link, { href: url, label: text })
      case 'button':
        return h(
          elements.Button,
          withoutEmpty({ key: id, label: text || ' ', hotkey: key, onPress: () => press && attend(press) }),
        )
      default: {
        const frame = border && { borderStyle: border, paddingX: 1 }
        return h(elements.Box, withoutEmpty({ flexDirection: kind, gap, ...frame }), ...elementsOf(elements, children, attend))
      }
    }
  })
}

/** @param {Record<string, unknown>} props */
function withoutEmpty(props) {
  return Object.fromEntries(Object.entries(props).filter(([, value]) => value))
}
