import { fieldOf } from '../../lang/value.js'
import { runChain } from './chain.js'
import { loadMod } from './mod.js'
import { newRun, takeInput } from './run.js'
import { Scheduler, Task } from './task.js'

/** Runs the mods of one plugin. It asks its host for every effect. */
export class Engine extends Scheduler {
  /** @type {import('./exceptions.js').Exceptions | undefined} */
  exceptions

  /** @param {PluginPlan} plan @param {EngineHost} host */
  constructor(plan, host) {
    super(host)
    this.plan = plan
    this.mods = plan.mods.map((mod) => loadMod(this, mod))
    this.followers = this.mods.flatMap((mod) => mod.features.flatMap(({ follow }) => (follow ? { mod, follow } : [])))
  }

  /** @param {string} name @returns {EventPlan} */
  eventNamed(name) {
    return fieldOf(this.plan.events, name) ?? { name }
  }

  /**
   * Runs work for which an event of the host's waits.
   * @template T @param {Perform} perform @param {AbortSignal | undefined} signal @param {(task: Task) => Promise<T>} work
   */
  attend(perform, signal, work) {
    const task = new Task(this, 'foreground', perform)
    task.isCancelled = signal?.aborted ?? false
    signal?.addEventListener('abort', () => this.tasks.has(task) && task.cancel(), { once: true })
    return this.enqueue(task, work)()
  }

  /**
   * Runs an event's chain.
   * @param {Task} task @param {string} name @param {Fields} raw @param {Verdict} [carried] @returns {Promise<Done>}
   */
  async raise(task, name, raw, carried) {
    const isLast = name === 'session.end' && raw.reason !== 'clear' && raw.reason !== 'resume'
    if (isLast) {
      this.isOver = true
      for (const other of this.tasks) if (other.role === 'background') other.cancel()
    }
    /** @type {Run} */
    const run = { ...newRun(this, task, name), carried }
    await takeInput(run, raw)
    this.mods.forEach((mod) => mod.features.forEach((feature) => feature.begin?.(mod, run)))
    const outcome = this.exceptions?.answer(run) ?? (await runChain(run))
    if (run.isExcepted) this.exceptions?.settle(run, outcome)
    const done = { ...(run.weigh?.(run, outcome) ?? outcome.verdict), ...run.changes }
    if (run.signature) done.reason = `${run.heading}${done.reason}${run.signature}`
    for (const { mod, follow } of this.followers) await follow(mod, run, done)
    if (isLast) await task.park(() => ![...this.tasks].some(({ role }) => role === 'cleanUp'))
    task.check()
    return done
  }
}
