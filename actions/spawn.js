import { remember } from '../interp/internal/engine/mod.js'
import { locate } from '../interp/internal/engine/run.js'
import { sleep, until } from '../interp/internal/engine/task.js'
import { limits, messages } from '../interp/internal/js/tables.js'
import { asJSON, parseJSON, payload, UNLIMITED } from '../interp/lang/value.js'
import { KILLED, runProgram } from './spawn_program.js'

/** @import { Finished, Job } from './spawn_program.js' */

/** @type {() => { running: Map<string, Job>, cache: Map<string, { end: Finished, expires: number }> }} */
export const newSpawned = () => ({ running: new Map(), cache: new Map() })

/** @type {AsyncAction} */
export async function spawnAction(args, frame, step) {
  const { hook, run, task } = frame
  const { running } = remember(hook.mod, newSpawned)
  const job = jobOf(args, hook.mod)
  const { id, lines, restart } = args
  // A guard must not pass what it has not checked.
  const guards = task.role === 'foreground' && hook.guards?.includes(run.event.name)
  const finish = (/** @type {Finished} */ end, /** @type {unknown} */ isFault) => {
    step.result = resultOfRun(end)
    if (end.error && isFault) throw end.error
  }
  if (running.has(id)) return finish({ error: new Error(messages.AlreadyRunning(id)) }, guards && !lines)
  if (id) running.set(id, job)
  let isHandedOver = false
  try {
    if (job.start.cwd?.startsWith('~')) job.start.cwd = await locate(frame, job.start.cwd)
    isHandedOver = lines || restart !== undefined
    if (isHandedOver) return void run.engine.go((own) => supervise(own, job, restart, step).finally(() => running.delete(id)))
    const end = await (args.cache ? runCached(hook.mod, task, job, args.cache) : runProgram(task, job))
    finish(end, end.error !== KILLED || guards)
  } finally {
    if (!isHandedOver) running.delete(id)
  }
}

/** @type {(args: Fields, mod: Mod) => Job} */
function jobOf(
  { run, shell, powershell, cwd, env, stdin, lines, timeout = 30_000, max_output: maxOutput = 1 << 20 },
  { hideSecrets },
) {
  if (lines) timeout = UNLIMITED
  const start = {
    argv: run ?? ['sh', '-c', shell],
    powerShell: powershell || undefined,
    cwd: cwd || undefined,
    env,
    stdin: payload(stdin),
    timeoutMs: timeout > 0 ? timeout : undefined,
  }
  return { start, timeout, maxOutput, lines, hideSecrets }
}

/** @type {(end: Finished) => Fields} */
function resultOfRun({ error, exit, stdout = '', stderr = '' }) {
  const result = { ok: !error, stdout, stderr, error: error?.message ?? '' }
  return exit && !exit.signal ? { ...result, code: exit.code ?? 0, json: parseJSON(stdout) } : result
}

/** @type {(mod: Mod, task: Task, job: Job, keep: number) => Promise<Finished>} */
async function runCached(mod, task, job, keep) {
  const { cache } = remember(mod, newSpawned)
  const { argv, cwd, env, stdin } = job.start
  for (const [key, { expires }] of cache) if (Date.now() >= expires) cache.delete(key)
  const key = asJSON([argv, await task.call('session', { fields: ['cwd'] }), cwd, env, stdin])
  const end = cache.get(key)?.end
  if (end) return end
  const fresh = await runProgram(task, job)
  if (fresh.hasStarted && !task.isCancelled && !job.isKilled) cache.set(key, { end: fresh, expires: Date.now() + keep })
  return fresh
}

/**
 * Runs a program that nobody waits for, again and again if it restarts. Of several failures in a row it reports the first.
 * @type {(task: Task, job: Job, restart: number | undefined, step: StepRun) => Promise<void>}
 */
async function supervise(task, job, restart, { fault }) {
  for (let isFailing = false; ;) {
    const { error, hasStarted } = await runProgram(task, job)
    if (job.isKilled) return
    if (error && !isFailing) await fault(task, error)
    isFailing = Boolean(error)
    if (restart === undefined || !hasStarted) return
    let hasRested = false
    const callOff = task.scheduler.go((own) =>
      sleep(own, Math.max(restart, limits.ShortestRestart)).then(() => (hasRested = true)),
    )
    await until(task, () => hasRested || Boolean(job.isKilled)).finally(callOff)
    if (job.isKilled) return
  }
}
