import { clip } from '../../../internal/text/prose/prose.js'
import { among, trimEnd } from '../js/lib/strings.js'
import { limits, messages } from '../js/tables.js'
import { Fault, recover, report } from './fault.js'
import { frameOn, frameWithoutEvent, runSteps } from './frame.js'
import { mask } from './mod.js'
import { newRun } from './run.js'

/** @typedef {{ frame: Frame, count: number, buttons: Map<string, number> }} ViewPass One pass over a view. */

/**
 * Gives the view's nodes, null if its conditions hide it, or else what is wrong with it. e is the thing that is drawn, if any.
 * @type {(view: View & Hook, task: Task, room: Room, e?: Fields) => Promise<ViewNode[] | null>}
 */
export async function drawView(view, task, room, e) {
  const frame = frameWithoutEvent(view, task, 'ui.render')
  frame.facts = new Map()
  Object.assign(frame.vars, { view: room, e })
  try {
    if (view.when && !(await view.when(frame.vars))) return null
    const children = await drawParts({ frame, count: 0, buttons: new Map() }, view.show)
    return view.fit?.({ kind: 'column', children }, room.width).children ?? children
  } catch (error) {
    const text = !task.isCancelled && (await report(frame, task, error))
    // Elsewhere, what Claude Code would have drawn matters more.
    return text && !e ? [{ kind: 'text', color: 'error', text }] : []
  }
}

/** @type {(drawing: ViewPass, parts?: Part[]) => Promise<ViewNode[]>} */
async function drawParts(drawing, parts = []) {
  const { frame } = drawing
  /** @type {ViewNode[]} */
  const nodes = []
  for (const part of parts) {
    const round = async () => {
      if (!part.when || (await part.when(frame.vars))) nodes.push(await drawPart(drawing, part))
      else if (part.else) nodes.push(...(await drawParts(drawing, part.else)))
      return true
    }
    await (part.for?.(frame, part.line, round) ?? round())
  }
  return nodes.filter(({ kind }) => kind)
}

/** @type {(drawing: ViewPass, part: Part) => Promise<ViewNode>} */
async function drawPart(drawing, { line, kind, styles, children, id, do: steps, build }) {
  const { frame, buttons } = drawing
  if (++drawing.count > limits.MaxViewParts) throw new Fault(line, 'view', new Error(messages.TooManyParts(limits.MaxViewParts)))
  /** @type {ViewNode} */
  const node = { kind, ...(await styles?.(frame.vars)) }
  node.text = shownText(frame, node.text || node.url || '')
  if (id || node.url) node.text = node.text.replaceAll('\n', ' ')
  if (id) {
    buttons.set(id, (buttons.get(id) ?? 0) + 1)
    node.id = `${id}-${buttons.get(id)}`
    // A button keeps the names that were in scope where it was drawn.
    const drawn = frameOn(frame, frame.task)
    node.press = async (task, names) => {
      const own = frameOn({ ...drawn, run: newRun(frame.run.engine, task, 'ui.press'), rounds: 0 }, task)
      Object.assign(own.vars, names)
      await runSteps(own, steps).catch((error) => recover(own, error))
    }
  }
  if (children) node.children = await drawParts(drawing, children)
  return build?.(node, frame, line) ?? node
}

/**
 * Makes text fit for the host, which drops a whole view for one control character.
 * @type {(frame: Frame, text: string) => string}
 */
export const shownText = ({ hook }, text) =>
  clip(trimEnd(mask(hook.mod, text), among('\n')).replaceAll('\t', '    '), limits.MaxPartText)
