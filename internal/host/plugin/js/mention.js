// At a company there is no prompt.attachment, and so no way to mask a file that is named with @.
// The mods are shown the file's text all the same, and a file that they would change is left out.
/** @import { Host, Next } from './types.js' */
/** @import { Adapter } from './adapters.js' */
/** @import { Bridge } from './bridge.js' */
import { insteadOf, posing } from './adapters.js'
import { listOf } from './answers.js'
import { isAtCompany } from './company.js'
import { showAtLength } from './ops.js'

/** @type {Adapter} */
export async function forwardMention(bridge, host, e, next) {
  if (!(await isAtCompany(bridge, host))) return bridge.forward(host, e, next)
  const attach = async (/** @type {Fields} */ mention) => {
    // Claude Code goes first, so that no file is read which its own rules keep back.
    const result = await next(mention)
    if (result.type !== 'file' || (await staysUnchanged(bridge, host, mention, next).catch(() => false))) return result
    const { mentionRefusal = '' } = bridge.wiring
    showAtLength(host, bridge, `@${mention.mention}: ${mentionRefusal}`)
    return { type: null, context: [...listOf(result.context), mentionRefusal] }
  }
  return bridge.forward(host, e, insteadOf(next, attach))
}

/** @type {(bridge: Bridge, host: Host, mention: Fields, next: Next) => Promise<boolean>} */
async function staysUnchanged(bridge, host, { path, agentId }, next) {
  const lines = String(await host.readFile(path, 'text')).split('\n')
  const heading = `Called the Read tool with the following input: ${JSON.stringify({ file_path: path })}\nResult of calling the Read tool:`
  const text = [heading, ...lines.map((line, i) => `${i + 1}\t${line}`)].join('\n')
  const attach = posing('prompt.attachment', next, async (e) => e)
  return (await bridge.decide(host, { type: 'file', text, agentId }, attach)).text === text
}
