// A pack for a computer without tar, as Windows is to a plugin: a folder of numbered copies, and beside it their lines in
// ID.list, and ID.used, whose time is that of its latest use.
import { idsIn, writeStored } from './backups.js'
import { linesOfListing, pathIn, textOfListing } from './listing.js'

/** So many files are worked on side by side. */
const BATCH = 32

/** @type {<T>(items: T[], work: (item: T, index: number) => Promise<unknown>) => Promise<void>} */
export async function inBatches(items, work) {
  for (let at = 0; at < items.length; at += BATCH)
    await Promise.all(items.slice(at, at + BATCH).map((item, i) => work(item, at + i)))
}

/** @type {(project: Pick<BackupProject, 'store' | 'dir'>, pack: string) => Promise<string[]>} */
export const linesOfCopies = async ({ store, dir }, pack) => linesOfListing(await store.disk.read(`${dir}/packs/${pack}.list`))

/**
 * Brings the index up to date with the packs that are there.
 * @type {(project: BackupProject) => Promise<Map<string, string>>}
 */
export async function readCopies(project) {
  const packs = await idsIn(project, 'packs', '.list')
  const known = new Set(project.index.packs.values())
  if ([...known].some((pack) => !packs.includes(pack))) [known, project.index.packs].forEach((all) => all.clear())
  for (const pack of packs.filter((other) => !known.has(other)))
    (await linesOfCopies(project, pack)).forEach((line) => project.index.packs.set(line, pack))
  return project.index.packs
}

/**
 * It leaves an empty line for a file that cannot be read, and for a link.
 * @type {(project: BackupProject, lines: string[]) => Promise<void>}
 */
export async function copyIntoPack(project, lines) {
  const { store, dir, index } = project
  const id = store.newId()
  const copied = lines.map(() => '')
  /** @type {Error | undefined} */
  let trouble
  await inBatches(lines, async (line, i) => {
    if (line[0] === 'l') return
    await store.disk.copy(pathIn(line), `${dir}/packs/${id}/${i}`).then(
      () => (copied[i] = line),
      (error) => (trouble = /ENOSPC|EDQUOT/.test(error.message) ? error : trouble),
    )
  })
  if (trouble || !copied.some(Boolean)) {
    await removeCopies(project, id)
    if (trouble) throw trouble
    return
  }
  await writeStored(project, `packs/${id}.list`, textOfListing(copied))
  await writeStored(project, `packs/${id}.used`, id)
  copied.forEach((line) => line && index.packs.set(line, id))
}

/**
 * What is in a file's place is removed first, so that nothing is written through a link.
 * @type {(project: BackupProject, pack: string, paths: string[]) => Promise<void>}
 */
export async function copyFromPack(project, pack, paths) {
  const { disk } = project.store
  const numbers = new Map((await linesOfCopies(project, pack)).map((line, i) => [pathIn(line), i]))
  await inBatches(
    paths.filter((path) => numbers.has(path)),
    async (path) => {
      await disk.remove(path)
      if (!(await disk.stat(path))) await disk.copy(`${project.dir}/packs/${pack}/${numbers.get(path)}`, path).catch(() => {})
    },
  )
}

/** @type {(project: Pick<BackupProject, 'store' | 'dir'>, pack: string) => Promise<void>} */
export async function removeCopies({ store: { disk }, dir }, pack) {
  const folder = `${dir}/packs/${pack}`
  await Promise.all([disk.remove(`${folder}.list`), disk.remove(`${folder}.used`)])
  await inBatches(await disk.list(folder), ({ name }) => disk.remove(`${folder}/${name}`))
  await disk.remove(folder)
}

/**
 * The client makes the folders above a file that it writes, and no other.
 * @type {(disk: Disk, path: string) => Promise<unknown>}
 */
export const makeFolder = (disk, path) =>
  disk.write(`${path}/.modctl`, '').then(
    () => disk.remove(`${path}/.modctl`),
    () => {},
  )
