// The ops by which a mod converses and acts.
/** @import { AsyncOp, Host, Op } from './types.js' */
import { messages } from '../../../../interp/internal/js/tables.js'
import { Clocks } from './clock.js'
import { ignore } from './errors.js'

const FORK_MS = 300_000

/** @type {Op} */
export const chooseOp = ({ question, options, multiple }, host, { wiring }) =>
  host.choose(question, { options, header: wiring.plan.name.slice(0, 12), ...(multiple && { multiSelect: true }) })

/**
 * Made outside of any hook, the call meets this plugin's guards too.
 * @type {AsyncOp}
 */
export async function callToolOp(call, host, bridge, signal) {
  const called = bridge.detach(() => host.callTool(call, signal))
  const { text = '', isError, deny } = await bridge.service(Clocks).stopDuring(host, called)
  const reason = deny
    ?.replace('$.agent.call: that agent', 'Claude')
    .replace(/no tool named "mcp__.*/, '$&, or its server is not connected yet')
  return { text: text.replace(/<\/?tool_use_error>/g, ''), isError, deny: reason }
}

/** @type {AsyncOp} */
export const slashOp = async (command, host) =>
  void (await host
    .runCommand(command)
    .catch((error) => Promise.reject(new Error(error.message.replace(/^.*\$\.command\.run: /, '')))))

/** @type {AsyncOp} */
export async function forkOp({ prompt }, host, _, signal) {
  const over = new AbortController()
  signal.addEventListener('abort', () => over.abort())
  host.sleep(FORK_MS, over.signal).then(() => over.abort(), ignore)
  const { text, reason = '', error } = await host.fork({ prompt }, over.signal).finally(() => over.abort())
  if (text !== undefined) return text
  throw new Error({ aborted: messages.TookTooLong, 'nothing-to-fork': 'there is no conversation yet' }[reason] ?? error ?? reason)
}

/** @type {AsyncOp} */
export async function copyOp({ text }, host) {
  const { reason = 'no-surface' } = await host.copy(text)
  if (reason !== 'no-surface')
    throw new Error(reason === 'refused' ? 'another plugin has refused that' : 'no clipboard has taken it')
}

/** @type {AsyncOp} */
export const panesOp = async (_, host) => (await host.panes()).flatMap(({ id, isPlaced }) => (isPlaced ? id : []))
