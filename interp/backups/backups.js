import { hash } from '../internal/eval/functions.js'
import { dirOf } from '../internal/js/lib/path.js'
import { limits, messages } from '../internal/js/tables.js'
import { slashed } from '../internal/paths/paths.js'
import { hasContent } from './listing.js'
import { knownAs } from './scope.js'

const FIND_TOOLS = `if find / -prune -printf '' && tar --version | grep -q GNU; then echo gnu; elif [ "$(stat -f %HT /)" = Directory ]; then echo bsd; fi`

/** A pack's time may be so much older than its latest use. */
const TOUCH_PAUSE_MS = 60_000

/** The backups of all projects. */
export class BackupStore {
  /** @type {Map<string, BackupProject>} */
  projects = new Map()
  /** @type {Map<string, FileWatch>} */
  watches = new Map()
  /** @type {Set<string>} The folders that are past the limits. */
  large = new Set()
  /** @type {Map<string, import('./scan.js').LargeTree>} */
  trees = new Map()
  /** @type {Map<string, (path: string) => boolean>} */
  matchers = new Map()
  /** @type {Promise<Tools> | undefined} */
  found
  /** @type {Map<string, number>} When each pack was last given the time. */
  touched = new Map()
  lastMicros = 0
  prunedAt = 0

  /** @param {Disk} disk @param {string} dir */
  constructor(disk, dir) {
    this.disk = disk
    this.dir = dir
  }

  tools() {
    return (this.found ??= this.disk.sh(FIND_TOOLS, []).then(
      ({ out }) => /** @type {Tools} */ (out.trim() || 'none'),
      () => 'none',
    ))
  }

  /** Gives an ID that sorts after all earlier ones. */
  newId() {
    this.lastMicros = Math.max(this.lastMicros + 1, Date.now() * 1000)
    return this.lastMicros.toString(36) + crypto.randomUUID().slice(0, 2)
  }

  /** @param {string} path */
  async realPath(path) {
    return slashed((await this.disk.stat(path))?.realPath ?? path)
  }

  /** @param {string} root */
  async project(root) {
    let project = this.projects.get(root)
    if (!project) {
      const key = await hash(await this.realPath(root))
      project = { store: this, key, dir: `${this.dir}/${key}`, index: { size: 0, packs: new Map() }, loaded: new Map() }
      this.projects.set(root, project)
    }
    return project
  }

  /**
   * Runs a script that must succeed. What it makes is its owner's alone.
   * @param {string} script @param {string[]} args @param {string} [input]
   */
  async must(script, args, input) {
    const { out, error, ok } = await this.disk.sh(`set -e; umask 077; ${script}`, args, input)
    if (!ok) throw new Error(error.trim().split('\n')[0]?.split(': ').at(-1) || messages.NoReasonGiven)
    return out
  }
}

/** The client writes a text of this length, and faster than a program starts. */
const SHORT_TEXT = 1_000_000

/**
 * Writes a file for its owner alone. A kill may cut it short, which its readers can tell.
 * @type {(project: Pick<BackupProject, 'store' | 'dir' | 'isMade'>, name: string, text: string) => Promise<void>}
 */
export async function writeStored(project, name, text) {
  const { store, dir } = project
  const hasTools = (await store.tools()) !== 'none'
  if (hasTools && !project.isMade) await store.must('mkdir -p "$1/backups" "$1/packs" "$1/watches"', [dir])
  project.isMade = true
  await (text.length <= SHORT_TEXT || !hasTools
    ? store.disk.write(`${dir}/${name}`, text)
    : store.must('cat > "$1"', [`${dir}/${name}`], text))
}

/**
 * Lists the files in a folder that have an ending, without it, oldest first.
 * @type {(project: BackupProject, folder: string, ending: string) => Promise<string[]>}
 */
export const idsIn = async ({ store, dir }, folder, ending) =>
  (await store.disk.list(`${dir}/${folder}`))
    .flatMap(({ name }) => (name.endsWith(ending) ? name.slice(0, -ending.length) : []))
    .sort()

/**
 * Leaves out the folders in which something else is listed.
 * @type {(files: FileDifference[], known: (path: string) => string) => { path: string, change: string }[]}
 */
export function summarize(files, known) {
  const above = new Set(files.map(({ path }) => dirOf(path)))
  return files
    .filter(({ path, before, after }) => !above.has(path) || hasContent(before) || hasContent(after))
    .map(({ path, before, after }) => ({ path: known(path), change: !before ? 'created' : after ? 'modified' : 'deleted' }))
}

/**
 * Writes a backup, and gives its ID. A pack's time is that of its latest use, by which it is pruned.
 * @type {(project: BackupProject, backup: Omit<Backup, 'id' | 'time'>) => Promise<string>}
 */
export async function saveBackup(project, backup) {
  const { store, dir } = project
  const id = store.newId()
  const packs = [...new Set(backup.files.flatMap(({ pack }) => (pack ? `${dir}/packs/${pack}` : [])))]
  const text = JSON.stringify({ format: limits.BackupFormat, id, time: Date.now(), ...backup })
  await writeStored(project, `backups/${id}.json`, text)
  const due = packs.filter((pack) => Date.now() - (store.touched.get(pack) ?? 0) > TOUCH_PAUSE_MS)
  due.forEach((pack) => store.touched.set(pack, Date.now()))
  if ((await store.tools()) === 'none') for (const pack of due) await store.disk.write(`${pack}.used`, id)
  else if (due.length > 0) await store.disk.sh('xargs -0 touch -c', [], due.map((pack) => `${pack}.tar`).join('\0'))
  return id
}

/** @type {(project: BackupProject, id: string) => Promise<Backup>} */
export async function loadBackup({ store, dir, loaded }, id) {
  const path = `${dir}/backups/${id}.json`
  if (!/^\w+$/.test(id) || !(await store.disk.stat(path))) throw new Error(messages.NoSuchBackup(id))
  const backup = loaded.get(id) ?? JSON.parse(await store.disk.read(path))
  if (backup.format > limits.BackupFormat) throw new Error(messages.NewerBackup(id))
  loaded.set(id, backup)
  return backup
}

/**
 * Gives the way from a file's real path to that under a project's root, which may be reached through a link.
 * @type {(store: BackupStore, root: string) => Promise<(path: string) => string>}
 */
export async function knownFrom(store, root) {
  const places = [{ path: await store.realPath(root), as: slashed(root), isTree: true }]
  return (path) => knownAs(places, path)
}

/** @type {(project: BackupProject, root: string) => Promise<Fields[]>} */
export async function listBackups(project, root) {
  const known = await knownFrom(project.store, root)
  const ids = (await idsIn(project, 'backups', '.json')).slice(-limits.MaxBackupsListed).reverse()
  const infos = []
  for (const id of ids) {
    const backup = project.loaded.get(id) ?? (await loadBackup(project, id).catch(() => undefined))
    if (backup) infos.push({ id, time: backup.time, label: backup.label, files: summarize(backup.files, known) })
  }
  return infos
}
