import { budget } from '../eval/budget.js'

/** What a task's calls throw once its work has been abandoned. It is never a fault. */
export const CANCELLED = new Error('cancelled')

/** Lets one task run at a time. Each gives way only where it waits, so they share state without locks. */
export class Scheduler {
  /** @type {Set<Task>} */
  tasks = new Set()
  /** @type {(() => void)[]} */
  ready = []
  /** @type {{ holds: () => boolean, resume: () => void }[]} */
  parked = []
  isBusy = false
  /** Whether the session has ended for good. */
  isOver = false

  /** @param {EngineHost} host */
  constructor(host) {
    this.host = host
  }

  /** @param {() => void} resume */
  schedule(resume) {
    this.ready.push(resume)
    if (!this.isBusy) this.giveWay()
  }

  giveWay() {
    const at = this.ready.length > 0 ? -1 : this.parked.findIndex(({ holds }) => holds())
    const resume = at < 0 ? this.ready.shift() : this.parked.splice(at, 1)[0]?.resume
    this.isBusy = resume !== undefined
    resume?.()
  }

  /**
   * Takes a task's place in the queue, and gives the job that runs it.
   * @template T @param {Task} task @param {(task: Task) => Promise<T>} work
   */
  enqueue(task, work) {
    this.tasks.add(task)
    const turn = new Promise((resume) => this.schedule(() => resume(undefined)))
    return async () => {
      await turn
      try {
        task.check()
        return await work(task)
      } finally {
        this.tasks.delete(task)
        this.giveWay()
      }
    }
  }

  /**
   * Starts work that no event waits for, and gives what cancels it.
   * @param {(task: Task) => Promise<unknown>} work @param {'background' | 'cleanUp'} role
   */
  go(work, role = 'background') {
    const task = new Task(this, role, this.host.perform)
    if (!this.isOver || role === 'cleanUp') this.host.detach(this.enqueue(task, work))
    return () => task.cancel()
  }
}

/** One line of work. */
export class Task {
  isCancelled = false
  /** @type {(() => void) | undefined} */
  abandon

  /** @param {Scheduler} scheduler @param {string} role @param {Perform} perform */
  constructor(scheduler, role, perform) {
    this.scheduler = scheduler
    this.role = role
    this.perform = perform
  }

  check() {
    if (this.isCancelled) throw CANCELLED
  }

  /** @param {string} op @param {Fields} args @returns {Promise<Value>} */
  call(op, args = {}) {
    return this.wait((signal) => this.perform(op, args, signal))
  }

  /**
   * Gives way until some requests to the host have their answer.
   * @template T @param {(signal: AbortSignal) => Promise<T>} ask @returns {Promise<T>}
   */
  wait(ask) {
    return new Promise((resolve, reject) => {
      this.check()
      const request = new AbortController()
      // An expression that waits goes on with its own budget.
      const left = { ...budget }
      let isWaiting = true
      const wake = (/** @type {() => void} */ settle) => {
        if (!isWaiting) return
        isWaiting = false
        this.scheduler.schedule(() => {
          this.abandon = undefined
          Object.assign(budget, left)
          return this.isCancelled ? reject(CANCELLED) : settle()
        })
      }
      this.abandon = () => {
        request.abort()
        wake(() => {})
      }
      ask(request.signal).then(
        (value) => wake(() => resolve(value)),
        (error) => wake(() => reject(error)),
      )
      this.scheduler.giveWay()
    })
  }

  /** @param {string} op @param {Fields} args */
  notify(op, args = {}) {
    this.perform(op, args, NO_ANSWER).catch(() => {})
  }

  /**
   * Lets every task that is ready go first, and then waits until something holds.
   * @param {() => boolean} holds
   */
  park(holds) {
    return new Promise((resume) => {
      this.scheduler.parked.push({ holds: () => this.isCancelled || holds(), resume: () => resume(undefined) })
      this.scheduler.giveWay()
    })
  }

  cancel() {
    this.isCancelled = true
    this.abandon?.()
    if (!this.scheduler.isBusy) this.scheduler.giveWay()
  }
}

/** It goes with a request that nobody waits for. */
export const NO_ANSWER = new AbortController().signal

/** @type {(task: Task, holds: () => boolean) => Promise<void>} */
export async function until(task, holds) {
  if (!holds()) await task.park(holds)
  task.check()
}

/** @type {(task: Task, ms: number) => Promise<void>} */
export const sleep = (task, ms) => task.call('sleep', { ms: Math.max(ms, 0) })
