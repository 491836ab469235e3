// Tells the views that read session.draft of the changes that the engine cannot see.
/** @import { Host, Next } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { ignore } from './errors.js'

/** The waits before each look at the box. The second is for another plugin's slow hook. */
const PAUSES_MS = [200, 1000]

/** @type {(bridge: Bridge) => void} */
const noteDraft = ({ engine }) => engine?.mods.forEach((mod) => mod.noteChange?.('session', 'draft'))

/**
 * Follows a change that nobody typed: a fill, a recalled prompt, a completion.
 * @type {(bridge: Bridge, host: Host, e: Fields, next: Next) => Promise<Fields>}
 */
export const followDraft = (bridge, _, e, next) => next(e).finally(() => noteDraft(bridge))

/** Looks at the box after an edit. A rewrite reaches it only when all plugins have answered, and no event tells of that. */
export class Edits {
  /** @type {Fields | undefined} */
  latest

  /** @param {Bridge} bridge */
  constructor(bridge) {
    this.bridge = bridge
  }

  /** @param {Host} host @param {string} event @param {Fields} e */
  after(host, event, e) {
    if (event !== 'prompt.edit') return
    this.latest = e
    this.bridge.detach(() => this.watch(host, e)).catch(ignore)
  }

  /** @param {Host} host @param {Fields} edit */
  async watch(host, edit) {
    for (const ms of PAUSES_MS) {
      await host.sleep(ms)
      if (edit !== this.latest) return
      if ((await host.draft()).text !== edit.text) return noteDraft(this.bridge)
    }
  }
}
