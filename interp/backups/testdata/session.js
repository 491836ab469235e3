// Performs the ops on backups under Node.js, as a plugin does. It answers each line that it reads with one.
import { spawnSync } from 'node:child_process'
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { mkdir, rename, rm, rmdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { createInterface } from 'node:readline'
import {
  BackupStore,
  compareScope,
  endWatch,
  listBackups,
  pruneStore,
  restoreFromBackup,
  restoreFromWatch,
  saveBackup,
  settleAbandoned,
  watchScope,
} from './runtime.js'

Map.groupBy ??= (items, keyOf) =>
  items.reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map())

const orElse = (other, work) => async (path) => {
  try {
    return work(path)
  } catch {
    return other
  }
}

const entryAt = (path, info = statSync(path)) => ({
  kind: info.isDirectory() ? 'dir' : 'file',
  isLink: lstatSync(path).isSymbolicLink(),
  size: info.size,
  mtimeMs: info.mtimeMs,
})

const makeAbove = (path) => mkdir(dirname(path), { recursive: true, mode: 0o700 })

const disk = {
  async sh(script, args, input = '') {
    const { stdout, stderr, status } = spawnSync('/bin/sh', ['-c', script, 'sh', ...args], {
      cwd: '/',
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
    })
    return { out: stdout, error: stderr, ok: status === 0 }
  },
  stat: orElse(undefined, (path) => ({ ...entryAt(path), realPath: realpathSync(path) })),
  list: orElse([], (dir) =>
    readdirSync(dir).map((name) => ({ name, ...entryAt(`${dir}/${name}`, lstatSync(`${dir}/${name}`)) })),
  ),
  write: (path, text) => makeAbove(path).then(() => writeFile(path, text, { mode: 0o600 })),
  async copy(from, to) {
    await makeAbove(to)
    spawnSync('cp', ['-p', from, to])
  },
  rename,
  remove: (path) =>
    rm(path)
      .catch(() => rmdir(path))
      .catch(() => {}),
  read: orElse('', (path) => readFileSync(path, 'utf8')),
}

const store = new BackupStore(disk, `${process.env.BACKUPS_OF}/mods/backups`)

if (process.argv[2] === 'without tools') store.found = Promise.resolve('none')

const ops = {
  watch: (op) => watchScope(store, op),
  compare: (_, watch) => compareScope(watch),
  backup: ({ label }, { project, id, found }) => saveBackup(project, { label, asOf: id, files: found }),
  unwatch: (_, watch) => endWatch(watch),
  restore: (op, watch) => (watch ? restoreFromWatch(watch, op) : restoreFromBackup(store, op)),
  prune: ({ most }) => pruneStore(store, most),
  async backups({ root }) {
    const project = await store.project(root)
    await settleAbandoned(project)
    return listBackups(project, root)
  },
}

for await (const line of createInterface({ input: process.stdin })) {
  const { op, args } = JSON.parse(line)
  const answer = await ops[op](args, store.watches.get(args.watch)).then(
    (value) => ({ value }),
    (error) => ({ error: error.message }),
  )
  console.log(JSON.stringify(answer))
}
