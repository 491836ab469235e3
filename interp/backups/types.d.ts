// The shapes of the backups in a plugin. The Go files explain them.

/** What a plugin can do to the disk. It has no call that keeps a link or the right to execute, so most is left to the system's own programs. */
interface Disk {
  /** Runs a script of sh. */
  sh(script: string, args: string[], input?: string): Promise<{ out: string; error: string; ok: boolean }>
  stat(path: string): Promise<DiskEntry | undefined>
  list(path: string): Promise<(DiskEntry & { name: string })[]>
  /** It gives "" for no file. */
  read(path: string): Promise<string>
  write(path: string, text: string): Promise<void>
  /** It keeps the file's time. */
  copy(from: string, to: string): Promise<void>
  rename(from: string, to: string): Promise<void>
  /** It never fails. */
  remove(path: string): Promise<void>
}

type DiskEntry = { kind: string; isLink?: boolean; size?: number; mtimeMs?: number; version?: number; realPath?: string }

/** The flavours of find, stat and tar. */
type Tools = 'gnu' | 'bsd' | 'none'

type BackupStore = import('./backups.js').BackupStore

interface BackupProject {
  store: BackupStore
  key: string
  dir: string
  /** It is the index as of a size of its file. */
  index: { size: number; packs: Map<string, string> }
  loaded: Map<string, Backup>
  isSettled?: boolean
  /** It means that its folders are there. */
  isMade?: boolean
}

type FileDifference = { path: string; before: string; after: string; pack?: string }
type Backup = { format?: number; id: string; time: number; label: string; asOf: string; undoes?: string; files: FileDifference[] }
type CoveredScope = WatchScope & { uncovered: string[] }
type FileWatch = { project: BackupProject; id: string; scope: CoveredScope; before: string[]; found: FileDifference[] }
