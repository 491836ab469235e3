/** @import { Dispatch, Host, Next } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { listOf } from './answers.js'

const INLINE_COMMAND = 'classic.PreSkillShellCommand'
const EXPANSION = 'classic.UserPromptExpansion'

/** @typedef {(host: Host, e: Fields, next: Next) => Promise<Fields>} SkillHook */

/**
 * Shows the mods what skills do past the usual events. An inline command raises no
 * `tool.call`, a forked skill no `prompt.submit`, and none takes a rewritten prompt.
 */
export class Skills {
  #bridge
  #builtIn
  /** @type {Fields | undefined} What the mods have made of the prompt of the skill that is starting. */
  #judged

  /**
   * @param {Bridge} bridge
   * @param {string[]} [builtIn] Names Claude Code's own skills. It is given only when a mod rewrites prompts.
   */
  constructor(bridge, builtIn) {
    this.#bridge = bridge
    this.#builtIn = builtIn
  }

  /** @type {SkillHook} */
  handle(host, e, next) {
    if (next.event === INLINE_COMMAND) return this.#inlineCommand(host, e, next)
    if (next.event === EXPANSION) return this.#expansion(host, e, next)
    if (next.event === 'command.run' && e.args && this.#builtIn) return this.#command(host, e, next)
    if (next.event !== 'prompt.submit' || !e.command) return this.#bridge.decide(host, e, next)
    if (!this.#judged) return this.#while({}, () => this.#bridge.decide(host, e, next))
    return this.#judged.drop === undefined ? next(e) : Promise.resolve({ drop: this.#judged.drop })
  }

  /** @type {SkillHook} */
  async #inlineCommand(host, e, next) {
    const call = callOf(e)
    /** @param {Fields} changed */
    const run = async (changed) => {
      const advice = this.#bridge.adviceFor('tool.check', call)
      if (advice?.decision === 'ask') return { deny: `${advice.reason} A command inside a skill cannot wait for approval.` }
      if (changed.command !== call.command) return { deny: 'A mod would change this command, which a skill does not allow.' }
      return { result: { stdout: '', stderr: '' } }
    }
    const { deny } = await this.#bridge.decide(host, call, posing('tool.call', next, run))
    return deny === undefined ? next(e) : { block: deny }
  }

  /** @type {SkillHook} */
  async #command(host, e, next) {
    const name = String(e.command)
    const source = (await host.commands()).find((command) => command.name === name)?.source
    // A plugin's skills have its name before theirs, and the commands that it registers have not.
    const isSkill = source === 'user' || source === 'mcp' || name.includes(':') || this.#builtIn?.includes(name)
    if (!isSkill) return this.#bridge.decide(host, e, next)
    const judged = await this.#judge(host, `/${name} ${e.args}`, e.origin, next)
    // A command that is answered stays in the conversation with its text, so a refusal waits for a later event.
    const args = judged.drop === undefined ? String(judged.text).replace(`/${name} `, '') : e.args
    return this.#while(judged, () => this.#bridge.decide(host, { ...e, args }, next))
  }

  /** @type {SkillHook} */
  async #expansion(host, e, next) {
    const { drop, context } = this.#judged ?? (await this.#judge(host, String(e.prompt), undefined, next))
    if (drop !== undefined) return { block: drop, suppressOriginalPrompt: true }
    const beneath = await next(e)
    return context ? { ...beneath, additionalContext: [...listOf(beneath.additionalContext), ...listOf(context)] } : beneath
  }

  /**
   * @param {Host} host
   * @param {string} text
   * @param {unknown} origin
   * @param {Dispatch} dispatch
   */
  #judge(host, text, origin, dispatch) {
    return this.#bridge.decide(
      host,
      { text, origin },
      posing('prompt.submit', dispatch, async (prompt) => prompt),
    )
  }

  /**
   * @param {Fields} judged
   * @param {() => Promise<Fields>} work
   */
  async #while(judged, work) {
    this.#judged = judged
    try {
      return await work()
    } finally {
      this.#judged = undefined
    }
  }

  /**
   * The event for which a guard stands in, when one of a skill's cannot be checked.
   *
   * @param {string} event
   * @param {Fields} e
   * @returns {[string, Fields]}
   */
  guardedAs(event, e) {
    if (event === INLINE_COMMAND) return ['tool.call', callOf(e)]
    return event === EXPANSION ? ['prompt.submit', { text: e.prompt }] : [event, e]
  }
}

/**
 * @param {Fields} e
 * @returns {Fields}
 */
function callOf(e) {
  return { ...Object(e.tool_input), tool: e.tool_name, tool_use_id: e.tool_use_id, agentId: e.agent_id }
}

/**
 * @param {string} event
 * @param {Dispatch} dispatch
 * @param {(e: Fields) => Promise<Fields>} beneath
 * @returns {Next}
 */
function posing(event, { signal }, beneath) {
  return Object.assign(beneath, { event, signal, trace: [] })
}
