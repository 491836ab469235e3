import { clip } from '../internal/text/prose/prose.js'
import { failing } from '../interp/internal/engine/run.js'
import { sleep } from '../interp/internal/engine/task.js'
import { byteLength, firstBytes, trimSpace } from '../interp/internal/js/lib/strings.js'
import { goDuration, MILLISECOND } from '../interp/internal/js/lib/time.js'
import { limits, messages } from '../interp/internal/js/tables.js'
import { UNLIMITED } from '../interp/lang/value.js'
import { LineBuffer } from './spawn_lines.js'

/**
 * @typedef {{ code?: number, signal?: string }} Exit
 * @typedef {{ stdout?: string, stderr?: string, exit?: Exit }} Piece
 * @typedef {Piece & { hasStarted?: boolean, error?: Error }} Finished
 * @typedef {object} Job One spawn with its values filled in, through all its restarts.
 * @property {Fields} start
 * @property {number} timeout
 * @property {number} maxOutput
 * @property {(task: Task, names: Fields) => Promise<void>} [lines]
 * @property {(text: string) => string} hideSecrets
 * @property {boolean} [isKilled]
 * @property {Child} [child]
 */

const LINES_AT_ONCE = 256

export const KILLED = new Error(messages.EndedByKill)

/** @type {(job: Job) => Error} */
const timedOut = ({ start, timeout }) =>
  new Error(messages.ProgramTimedOut(start.argv[0], goDuration(BigInt(timeout) * MILLISECOND)))

/**
 * Starts a program and reads it to its end.
 * @type {(task: Task, job: Job) => Promise<Finished>}
 */
export async function runProgram(task, job) {
  const process = await startProgram(task, job).catch((error) => ({ error }))
  if (typeof process !== 'string') return process
  const child = (job.child = new Child(task.scheduler, job, process))
  if (job.isKilled) child.stop(KILLED)
  // The timer is a clean-up task, so that it also runs while the session ends.
  const callOff =
    job.timeout === UNLIMITED
      ? undefined
      : task.scheduler.go((own) => sleep(own, job.timeout).then(() => child.stop(timedOut(job))), 'cleanUp')
  const end = await child.read(task)
  if (end.exit) {
    child.callOffKill()
  } else {
    child.stop(end.error)
    task.scheduler.go((own) => child.drain(own), 'cleanUp')
  }
  callOff?.()
  job.child = undefined
  return end
}

/** @type {(task: Task, job: Job) => Promise<string>} */
async function startProgram(task, job) {
  const [name] = job.start.argv
  if (!name) throw new Error(messages.EmptyCommand)
  const started = await task.call('start', job.start).catch(failing((why) => messages.StartFailed(name, why)))
  if (started.timedOut) throw timedOut(job)
  if (started.missing === 'cwd') throw new Error(messages.NoWorkingFolder(job.start.cwd, name))
  if (!started.process) throw new Error(messages.NotInstalled(name))
  return started.process
}

/** A program that is running. */
class Child {
  /** @type {Error | undefined} Why it was told to end. */
  stopped
  callOffKill = () => {}
  isDelivering = false

  /** @param {Task['scheduler']} scheduler @param {Job} job @param {string} process */
  constructor(scheduler, job, process) {
    this.scheduler = scheduler
    this.job = job
    this.process = process
  }

  /**
   * Sends TERM now, and KILL unless the program is gone in time.
   * @param {Error | undefined} why
   */
  stop(why) {
    if (this.stopped) return
    const { process } = this
    this.stopped = why
    this.callOffKill = this.scheduler.go(async (task) => {
      task.notify('stop', { process })
      await sleep(task, limits.TermGrace)
      task.notify('stop', { process, force: true })
    }, 'cleanUp')
  }

  /**
   * Waits for the end of a program whose output nobody wants any more.
   * @param {Task} task
   */
  async drain(task) {
    try {
      while (!(await task.call('read', { process: this.process })).exit);
    } finally {
      this.callOffKill()
    }
  }

  /**
   * Collects the program's output, or hands it to the lines steps.
   * @param {Task} task @returns {Promise<Finished>}
   */
  async read(task) {
    const { start, lines, maxOutput, hideSecrets } = this.job
    const buffer = new LineBuffer(maxOutput)
    let stdout = ''
    let stderr = ''
    let room = maxOutput
    let exit = /** @type {Exit | undefined} */ (undefined)
    let error = /** @type {Error | undefined} */ (undefined)
    try {
      while (!exit) {
        /** @type {Piece} */
        const piece = await task.call('read', { process: this.process })
        const { stdout: out = '', stderr: complaint = '' } = piece
        exit = piece.exit
        if (lines) {
          // Only the latest is kept, to explain a failure.
          stderr = complaint || stderr
          await this.deliver(task, buffer.add(piece), lines)
          continue
        }
        if (byteLength(out + complaint) > room) this.stop(new Error(messages.TooMuchOutput(start.argv[0], maxOutput)))
        const keptOut = firstBytes(out, room)
        const keptComplaint = firstBytes(complaint, room)
        stdout += keptOut
        stderr += keptComplaint
        room -= byteLength(keptOut + keptComplaint)
      }
    } catch (thrown) {
      error = Object(thrown)
    }
    const end = { hasStarted: true, stdout: hideSecrets(stdout), stderr: hideSecrets(stderr), exit, error }
    // Its own code would hide that it was cut short.
    if (this.stopped && !task.isCancelled) return { ...end, error: this.stopped, exit: exit && { signal: 'SIGTERM' } }
    return { ...end, error: error ?? failureOf(start.argv[0], end) }
  }

  /** @param {Task} task @param {string[]} lines @param {NonNullable<Job['lines']>} steps */
  async deliver(task, lines, steps) {
    this.isDelivering = true
    try {
      for (const [i, line] of lines.entries()) {
        // A flood must leave room for the events that wait.
        if (i % LINES_AT_ONCE === LINES_AT_ONCE - 1) await sleep(task, 0)
        if (this.job.isKilled) break
        await steps(task, { line: this.job.hideSecrets(line) })
      }
    } finally {
      this.isDelivering = false
    }
  }
}

/**
 * Turns a bad exit into an error, quoting the last that the program said.
 * @type {(name: string, end: Piece) => Error | undefined}
 */
function failureOf(name, { exit, stdout = '', stderr = '' }) {
  if (exit?.signal) return new Error(messages.EndedBySignal(name, exit.signal))
  if (!exit?.code) return undefined
  const said = trimSpace(stderr) || trimSpace(stdout)
  return new Error(messages.BadExitCode(name, exit.code, said && ` (${clip(said.slice(said.lastIndexOf('\n') + 1), 200)})`))
}
