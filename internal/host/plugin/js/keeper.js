/** @import { Detach, Fields, Host, Plan } from './types.js' */
import { Effects } from './effects.js'
import { Engine } from './engine.js'
import { ignore } from './pipe.js'
import { Triggers } from './triggers.js'

const MAX_REVIVALS = 3

/** Starts the engine when it is needed, replaces it when it is lost, and tells the person. */
export class Keeper {
  effects
  triggers
  /** @type {Engine | undefined} */
  engine
  #plan
  #options
  #detach
  #wantsTriggers
  #revivals = 0
  /** @type {Set<string>} The troubles that the person has been told of. */
  #told = new Set()

  /**
   * @param {Plan} plan
   * @param {Fields} options
   * @param {Detach} detach
   */
  constructor(plan, options, detach) {
    this.#plan = plan
    this.#options = options
    this.#detach = detach
    this.effects = new Effects(plan.name, detach, (host, why) => this.tell(host, why))
    const { presumed, triggers, looseTriggers } = plan
    const isDefault = (/** @type {string} */ key) =>
      JSON.stringify(options[key] ?? presumed[key]) === JSON.stringify(presumed[key])
    this.#wantsTriggers = !triggers || !Object.keys(presumed).every(isDefault)
    this.triggers = new Triggers((this.#wantsTriggers ? looseTriggers : triggers) ?? [])
  }

  /**
   * @param {Host} host
   * @param {string} event The one that needs it.
   */
  async liveEngine(host, event) {
    await this.effects.memory.recall(host)
    if (this.engine && !this.engine.lost) return this.engine
    const { start, exiting } = this.effects
    const missedStart = event === 'session.start' ? undefined : start
    const hello = { ...this.#hello(host), resumes: Boolean(this.engine && missedStart) }
    const engine = new Engine(host, this.#detach, this.#plan, this.effects, {
      lost: (why) => this.#mourn(host, why),
      triggers: (triggers) => ([this.triggers, this.#wantsTriggers] = [new Triggers(triggers), false]),
    })
    this.engine = engine
    engine.greet(hello)
    // A lost engine took its streams and timers with it.
    if (missedStart && !exiting && hello.resumes)
      this.#detach(() => engine.play(host, 'session.start', missedStart)).catch(ignore)
    return engine
  }

  /** @param {Host} host */
  #hello(host) {
    const { protocol, name, mods } = this.#plan
    return {
      version: protocol,
      plugin: name,
      mods: mods.map((mod) => ({
        ...mod,
        dir: `${host.pluginRoot()}/${mod.dir}`,
        options: Object.fromEntries(Object.entries(mod.options).map(([option, key]) => [option, this.#options[key]])),
      })),
      kept: this.effects.memory.kept,
      utcOffset: -new Date().getTimezoneOffset(),
      wantsTriggers: this.#wantsTriggers,
    }
  }

  /**
   * The next event replaces a lost engine. A mod with a stream or timer may get no next
   * event, so its engine is replaced at once, a few times.
   *
   * @param {Host} host
   * @param {string} why
   */
  #mourn(host, why) {
    this.tell(host, why)
    if ((this.effects.programs.running || this.#plan.ticks) && this.#revivals++ < MAX_REVIVALS) {
      this.#detach(() => this.liveEngine(host, '')).catch(ignore)
    }
  }

  /** @param {string} why */
  trouble(why) {
    const guards = this.triggers.hasGuards ? ' It refuses what it cannot check.' : ''
    return `The mod ${this.#plan.name} failed: ${why}.${guards} If this goes on, build it again, or turn it off with /plugin or by leaving out its --plugin-dir.`
  }

  /**
   * @param {Host} host
   * @param {string} why
   */
  tell(host, why) {
    if (this.#told.has(why) || this.effects.exiting) return
    this.#told.add(why)
    this.effects.showTrouble(host, this.trouble(why))
  }
}
