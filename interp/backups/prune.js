import { limits } from '../internal/js/tables.js'
import { writeStored } from './backups.js'
import { inBatches, removeCopies } from './copies.js'
import { linesOfListing, pathIn, sizeIn, textOfListing } from './listing.js'
import { listTree } from './scan.js'

/** @typedef {{ path: string, project: string, size: number, used: number }} StoredFile */

/** @type {(store: BackupStore) => Promise<void>} */
export async function pruneIfDue(store) {
  if (Date.now() - store.prunedAt < limits.PruneInterval) return
  store.prunedAt = Date.now()
  if (Date.now() - ((await store.disk.stat(`${store.dir}/pruned`))?.mtimeMs ?? 0) < limits.PruneInterval) return
  await store.disk.write(`${store.dir}/pruned`, String(Date.now()))
  await pruneStore(store, limits.MaxBackupBytes)
}

/**
 * Removes what has gone unused for too long, and then the packs that were used longest ago, until the rest fit.
 * With a pack go the older backups of its project, as only those can need it. A project in the middle of a call is left alone.
 * @type {(store: BackupStore, most: number) => Promise<void>}
 */
export async function pruneStore(store, most) {
  const files = await storedFiles(store)
  const oldest = Date.now() - limits.BackupDays * 86_400_000
  const busy = new Set(files.filter(({ path, used }) => path.endsWith('.open') && used > oldest).map(({ project }) => project))
  const idle = files.filter(({ project }) => !busy.has(project))
  const cutoffs = new Map()
  let total = files.reduce((sum, { size }) => sum + size, 0)
  for (const { path, project, size, used } of idle) {
    if (total <= most || !/\.(?:tar|used)$/.test(path)) continue
    total -= size
    cutoffs.set(project, used)
  }
  // A watch that is only noted may be in use, and takes no pack.
  const due = idle.filter(
    ({ path, project, used }) => used < oldest || (used <= cutoffs.get(project) && !path.endsWith('.noted')),
  )
  for (const [project, some] of Map.groupBy(due, (file) => file.project)) await removeStored(store, project, some)
}

/**
 * Lists them oldest first.
 * @type {(store: BackupStore) => Promise<StoredFile[]>}
 */
async function storedFiles(store) {
  const lines = await listTree(store, await store.tools(), { path: store.dir, as: store.dir, isTree: true }, limits.MaxValues)
  /** @type {Map<string, StoredFile>} A folder of copies counts as part of its .used file. */
  const all = new Map()
  for (const line of lines ?? []) {
    const [project = '', folder, name, copy] = pathIn(line)
      .slice(store.dir.length + 1)
      .split('/')
    if (!name || line[0] === 'd' || name.endsWith('.list')) continue
    const path = `${store.dir}/${project}/${folder}/${name}${copy ? '.used' : ''}`
    const { size = 0, used = 0 } = all.get(path) ?? {}
    all.set(path, { path, project, size: size + sizeIn(line), used: copy ? used : 1000 * Number(line.split(' ')[2]) })
  }
  const files = [...all.values()]
  return files.sort((a, b) => a.used - b.used)
}

/**
 * It takes packs out of the index first, so that no call counts on a copy that is gone.
 * @type {(store: BackupStore, project: string, files: StoredFile[]) => Promise<void>}
 */
async function removeStored(store, project, files) {
  const packs = `${store.dir}/${project}/packs`
  const gone = new Set(files.flatMap(({ path }) => /(\w+)\.tar$/.exec(path)?.[1] ?? []))
  if (gone.size > 0) {
    const lines = linesOfListing(await store.disk.read(`${packs}/index`))
    const kept = textOfListing(lines.filter((line) => line && !gone.has(line.slice(0, line.indexOf(' ')))))
    // On a full disk the index goes whole, and all is copied again.
    await writeStored({ store, dir: `${store.dir}/${project}` }, 'packs/index', kept).catch(() =>
      store.disk.remove(`${packs}/index`),
    )
  }
  await inBatches(files, ({ path }) => {
    const copies = /(\w+)\.used$/.exec(path)?.[1]
    return copies ? removeCopies({ store, dir: `${store.dir}/${project}` }, copies) : store.disk.remove(path)
  })
}
