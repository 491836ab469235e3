/** @import { Host, Op } from './types.js' */
/** @import { Bridge } from './bridge.js' */
import { BackupStore, listBackups, saveBackup } from '../../../../interp/backups/backups.js'
import { pruneIfDue } from '../../../../interp/backups/prune.js'
import { restoreFromBackup, restoreFromWatch } from '../../../../interp/backups/restore.js'
import { compareScope, endWatch, settleAbandoned, watchScope } from '../../../../interp/backups/watch.js'
import { slashed } from '../../../../interp/internal/paths/paths.js'
import { Clocks } from './clock.js'
import { ignore } from './errors.js'
import { configDirFact, onWindows } from './session.js'

/** The client reads a long file only in parts. */
const READ_BYTES = 2 << 20

/** @type {(host: Host) => Disk} */
const diskOf = (host) => ({
  async sh(script, args, input) {
    if (onWindows(host)) throw new Error('Windows has no sh')
    const output = { stdout: '', stderr: '' }
    const child = host.spawn({ argv: ['/bin/sh', '-c', script, 'sh', ...args], cwd: '/', input })
    for (;;) {
      const { done, value } = await child.next()
      if (done) return { out: output.stdout, error: output.stderr, ok: value.code === 0 }
      output[value.stream] += value.text
    }
  },
  stat: (path) => host.stat(path).catch(() => undefined),
  list: (path) => /** @type {ReturnType<Disk['list']>} */ (host.list(path).catch(() => [])),
  write: (path, text) => host.write(path, text).then(ignore),
  rename: (from, to) => host.rename(from, to),
  remove: (path) => host.remove(path).catch(ignore),
  copy: (from, to) => host.copyFile(from, to),
  async read(path) {
    const decoder = new TextDecoder()
    for (let text = '', offset = 0; ; offset += READ_BYTES) {
      const { base64 = '' } = Object(await host.readFile(path, 'bytes', { offset, length: READ_BYTES }).catch(ignore))
      const bytes = Uint8Array.fromBase64(base64)
      text += decoder.decode(bytes, { stream: true })
      if (bytes.length < READ_BYTES) return text
    }
  },
})

/** Performs the ops on backups one at a time, so that no call looks at files while another's are being put back. */
class BackupQueue {
  /** @type {BackupStore | undefined} */
  store
  /** @type {Promise<unknown>} */
  latest = Promise.resolve()
}

/**
 * The work is detached, so that an interrupt leaves no file half put back.
 * @type {<T>(host: Host, bridge: Bridge, work: (store: BackupStore) => Promise<T>) => Promise<T>}
 */
function enqueue(host, bridge, work) {
  const queue = bridge.service(BackupQueue)
  const previous = queue.latest
  const done = bridge.detach(async () => {
    await previous
    queue.store ??= new BackupStore(diskOf(host), `${slashed(await configDirFact(host)).replace(/\/$/, '')}/mods/backups`)
    return work(queue.store)
  })
  queue.latest = done.catch(ignore)
  return done
}

/** @type {typeof enqueue} */
const withStore = (host, bridge, work) => bridge.service(Clocks).stopDuring(host, enqueue(host, bridge, work))

/** @type {(store: BackupStore, op: Fields) => FileWatch} */
const watchNamed = (store, { watch }) => /** @type {FileWatch} */ (store.watches.get(watch))

/** @type {Op} */
export const watchOp = (op, host, bridge, signal) =>
  withStore(host, bridge, async (store) => {
    const begun = await watchScope(store, /** @type {WatchScope} */ (op))
    if (signal.aborted) await endWatch(watchNamed(store, { watch: begun.id }))
    return begun
  })

/** @type {Op} */
export const compareOp = (op, host, bridge) => withStore(host, bridge, (store) => compareScope(watchNamed(store, op)))

/**
 * The call does not wait for the tidying.
 * @type {Op}
 */
export const unwatchOp = (op, host, bridge) =>
  void enqueue(host, bridge, async (store) => {
    const watch = watchNamed(store, op)
    await endWatch(watch)
    if (watch.scope.keeps) await pruneIfDue(store)
  })

/** @type {Op} */
export const backupOp = (op, host, bridge) =>
  withStore(host, bridge, (store) => {
    const { project, id, found } = watchNamed(store, op)
    return saveBackup(project, { label: op.label, asOf: id, files: found })
  })

/** @type {Op} */
export const restoreOp = (op, host, bridge) =>
  withStore(host, bridge, (store) => (op.watch ? restoreFromWatch(watchNamed(store, op), op) : restoreFromBackup(store, op)))

/** @type {Op} */
export const backupsOp = ({ root }, host, bridge) =>
  withStore(host, bridge, async (store) => {
    const project = await store.project(root)
    await settleAbandoned(project)
    return listBackups(project, root)
  })
