// The shapes that the engine shares with a mod's generated code. The Go files of the same names explain them.

/** What an expression gives, or JSON holds. */
type Value = any
type Fields = Record<string, Value>
type Soon<T> = T | Promise<T>
/** No name in a mod has a $ in it. */
type Vars = Fields & { $frame: Frame; $spent?: number; $answers?: Record<string, Promise<Value>> }
type Formula<T = Value> = (v: Vars) => Soon<T>

type Engine = import('./engine.js').Engine
type Task = import('./task.js').Task
type Workspace = import('../workspace/workspace.js').Workspace

/** Does what package protocol describes under the op's name. The signal aborts when the answer is no longer wanted. */
type Perform = (op: string, args: Fields, signal: AbortSignal) => Promise<Value>

interface EngineHost {
  /** It serves the work that no event waits for, which detach starts outside of any hook. */
  perform: Perform
  detach(job: () => Promise<unknown>): void
  /** The folder of the plugin, each mod's options, and what it has kept before a reload. */
  root: string
  settings: Record<string, Fields>
  kept: Record<string, string>
  keep(key: string, value: string): void
  /** It takes the op log. */
  logs?: boolean
  checksPrefilters?: boolean
}

interface PluginPlan {
  name: string
  events: Record<string, EventPlan>
  mods: ModPlan[]
}

interface EventPlan {
  name: string
  title?: string
  agentField?: string
  refusalField?: string
  /** The engine needs it for itself, whatever the hooks are for. */
  isHeard?: boolean
  isAboutTool?: boolean
  isStopping?: boolean
  isMainOnly?: boolean
  takesContext?: boolean
  changesSession?: boolean
  isLogged?: boolean
  /** They work out the fields that the host does not send. */
  addFields?(input: Input, run: Pick<Run, 'event' | 'engine'>): void
  locatePath?(run: Run): Promise<void>
}

interface ModPlan {
  name: string
  version: string
  file: string
  dir: string
  /** The outermost mod that uses this one. */
  within?: string
  exceptionCommand?: string
  /** The names under which Claude calls its tools. */
  tools?: Record<string, string>
  options?: { name: string; read(setting: Value): Value; fallback?: Value; isSecret?: boolean; isRequired?: boolean }[]
  firstState?: Fields
  /** The first values of saved and chat, and those of the two that its steps assign to. */
  first?: Record<string, Fields>
  stores?: Record<string, () => Store>
  keepsNotes?: boolean
  features?: Feature[]
  /** They are there when a hook that asks for files or sites may get a shell command. */
  shellReaders?: { shellFiles?(input: Input): NamedFile[]; shellURLs?(input: Input): string[] }
  hooks: HookPlan[]
  views?: View[]
}

/** The values that a host keeps for a mod. load and save name its ops. */
interface Store {
  root: string
  load: string
  save: string
  limit: number
  tooLarge: string
  loadAll(store: Store, mod: Mod, task: Task): Promise<{ stored: Fields; version: number }>
  saveAll(store: Store, mod: Mod, task: Task, stored: Fields, version: number): Promise<boolean>
}

/** A part of the engine that only some mods need. */
interface Feature {
  load?(mod: Mod): void
  begin?(mod: Mod, run: Run): void
  beforeHost?(mod: Mod, run: Run): void
  afterHost?(mod: Mod, run: Run, beneath: Beneath): Promise<void>
  follow?(mod: Mod, run: Run, done: Done): Soon<void>
}

interface Mod extends Omit<ModPlan, 'hooks'> {
  engine: Engine
  hooks: Hook[]
  /** The events that its hooks are on, and the hooks for each event and tool that has been seen. */
  events: Set<string>
  hooksByRoute: Map<string, Hook[]>
  /** The first error that an option has caused by its value, and the first by what it is filled into. */
  wrongValue?: Error
  trouble?: Error
  features: Feature[]
  /** The names that every expression has. */
  vars: { state: Fields; options: Fields; mod: Fields }
  hideSecrets(text: string): string
  /** The lines whose troubles the person has seen, and the texts of others. */
  shown: Set<number | string>
  /** Events since the last row of a turn, when the mod has metrics. */
  calls?: Record<string, number>
  /** It gives session.cost, for a mod that reads that. */
  costOf?(frame: Frame): Promise<Fields>
  /** It has the views that read a value drawn again. */
  noteChange?(root: string, name: string): void
  /** What each feature and action keeps, under its own key. */
  memory: Map<unknown, Value>
}

interface HookPlan {
  watch?: Step[]
  id?: string
  line: number
  on: string[]
  /** The events that a fault refuses, whose result it withholds, and whose result a step may. */
  guards?: string[]
  guardsResult?: string[]
  mayWithhold?: string[]
  agent?: string
  isRuledOut?(run: Run, hook: Hook): boolean
  filters?: [make: MakeFilter, items: (v: Vars) => string[], hasOptions?: boolean][]
  workOut?(frame: Frame): Promise<void>
  when?: Formula<boolean>
  pace?: { key: string; once?: string; every?(v: Vars): number; cooldown?(v: Vars): number }
  offer?: Offer
  do?: Step[]
  after?: Step[]
  around?(frame: Frame, next: () => Promise<Outcome>): Promise<Outcome>
  /** A hook with changed has these in the place of its conditions and its after steps. */
  beginWatch?(frame: Frame): Promise<boolean>
  afterSteps?(frame: Frame): Promise<Verdict | undefined>
  keepsCopies?: boolean
  restores?: boolean
  changesResult?: boolean
  warns?: boolean
  exceptions?: boolean
  /** Whether a fault may send Claude back to work. */
  maySendBack?(frame: Frame): boolean
  isView?: boolean
}

interface Hook extends HookPlan {
  mod: Mod
  tests: Filter[]
  /** A feature may put its own in the place of when and of do. */
  fires?(frame: Frame): Promise<boolean>
  serve?(frame: Frame): Promise<Verdict>
  /** A guard's decisions go through these. more is what the log needs besides. */
  decide?(frame: Frame, verdict: Verdict, more: Fields): Promise<Verdict | undefined>
  warnOfRewrite?(frame: Frame, fields: Fields): void
}

interface Offer {
  name: string
  description: Formula<string>
  when?: Formula<boolean>
  immediate?: boolean
  hint?: Formula<string | undefined>
  key?: string
  /** A tool's schema, and what completes its arguments or throws. */
  input?: Value
  accept?(schema: Value, input: Fields): Fields
}

type MakeFilter = (texts: string[], hasOptions: boolean | undefined, mod: Mod) => Filter

interface Filter {
  /** Only the filter tool has this, and it stands first. */
  fitsTool?(tool: string): boolean
  namesTools?: boolean
  /** An option has spoilt it, so it always faults. */
  isSpoilt?: boolean
  /** Whether it cannot hold, as far as that shows without asking the host. */
  rulesOut?(run: Run, hook: Hook): boolean
  /** It is asked only when no filter rules the event out. */
  holds?(run: Run, match: Match, hook: Hook): Soon<boolean>
  /** Whether it holds for all that a call reaches, and not only for a part. */
  covers?(run: Run, hook: Hook): Soon<boolean>
}

type Match = {
  commands?: Command[]
  files?: TouchedFile[]
  fileNames?: string[]
  names?: string[]
  isGuess?: boolean
  nameCommand?(): string | undefined
  watch?: WatchScope
}
type WatchedPlace = { path: string; as: string; isTree: boolean; skip?: string[] }
type WatchScope = Required<Folders> & { globs: string[]; places: WatchedPlace[]; keeps?: boolean }
type Watching = { op: Fields; call: Value; id?: string; since: number; hasStarted?: boolean }
type Round = () => Promise<boolean>
type Loop = (frame: Frame, line: number, round: Round) => Promise<void>

interface Step {
  line: number
  for?: Loop
  when?: Formula<boolean>
  optional?: boolean
  background?(frame: Frame, step: Step, holds: boolean): Promise<void>
  isLasting?: boolean
  name?: string
  action?: Action
  args?: Fields | Formula<Fields>
  as?: string
  /** That of a decision, as it is written, when something is filled in. */
  reason?: string
  do?: Step[]
  else?: Step[]
}

type Action = (args: Fields, frame: Frame, step: StepRun) => Soon<Verdict | void>
type AsyncAction = (...args: Parameters<Action>) => Promise<Verdict | void>
/** An action may set result and then throw, which is a fault only for a step without as. */
type StepRun = { line: number; result?: Fields; fault(task: Task, error: unknown): Promise<unknown> }
type Place = { text: string; root?: 'state' | 'saved'; name: string; keys?: () => Soon<Value[]> }
type Assignment = Place & { value?: (old: Value) => Value }

interface Frame {
  match?: Match
  hook: Hook
  run: Run
  task: Task
  input: Input
  vars: Vars
  rounds: number
  watch?: Watching
  changes?: Fields[]
  outcome?: Outcome
  drafts?: Record<string, Fields>
  facts?: Map<string, Value>
  isStreaming?: boolean
  isOptional?: boolean
}

interface Run {
  engine: Engine
  task: Task
  event: EventPlan
  input: Input
  changes: Changes
  failed: Map<Mod, string>
  waiting: Frame[]
  mayWithhold?: boolean
  heading?: string
  signature?: string
  question?: Fields
  isExcepted?: boolean
  wentBeneath?: boolean
  /** What is to be done if a plugin beneath refuses the prompt. */
  undo?: (() => void)[]
  carried?: Verdict
  advice?: Verdict
  /** It gives the verdict, with the advice where that weakens nothing. */
  weigh?(run: Run, outcome: Outcome): Verdict
  /** Those that have been asked for so far. */
  folders: Folders
  overflow?: { mod: Mod; path: string; sent: Fields; isUnread: boolean }
}

type Input = {
  fields: Fields
  /** It is set for a call that runs a shell line. */
  shell?: { text: string; isPowerShell: boolean; isConnectors?: boolean }
  effects?: { effects: string[]; isGuess?: boolean }
  recipients?: string[]
  searched?: string | false
  line?: Line
  named?: NamedFile[]
  disk?: Workspace
  touched?: TouchedFile[]
  links?: Set<string>
}
type Verdict = { decision: string; reason?: string; subject?: string; question?: Fields }
type Changes = { fields?: Fields; result?: Fields; context?: string[] }
type Done = Verdict & Changes
type Link = { plugin: string; outcome: string; reason?: string; ms: number }
type Beneath = { result?: Fields; error?: string; ran?: boolean; ranMs?: number; intercepted?: boolean; trace?: Link[] }
type Outcome = { verdict: Verdict; beneath: Beneath; millis: number }

interface View extends HookPlan {
  /** It is empty for a band, and absent where there is a site. */
  pane?: string
  site?: string
  keys?: Record<string, Step[]>
  onClose?: Step[]
  title?: Formula<string>
  refresh?(v: Vars): number
  reads: string[]
  readsSession?: boolean
  restsWhenHidden?: boolean
  width?: number
  fit?(node: ViewNode, room: number): ViewNode
  show: Part[]
}

interface Part {
  line: number
  for?: Loop
  when?: Formula<boolean>
  kind: string
  styles?: Formula<Partial<Draft>>
  build?(...args: Parameters<Builder>): Soon<ViewNode>
  children?: Part[]
  else?: Part[]
  id?: string
  do?: Step[]
}

/** The room that a view has, in columns and lines. */
type Room = { width: number; height: number }

interface ViewNode {
  kind: string
  text?: string
  color?: string
  bold?: boolean
  dim?: boolean
  wrap?: string
  border?: string
  gap?: number
  children?: ViewNode[]
  url?: string
  key?: string
  id?: string
  press?(task: Task, names?: Fields): Promise<void>
  italic?: boolean
  underline?: boolean
  strike?: boolean
  background?: string
  align?: string
  width?: number
  padding?: number
  grow?: boolean
  fixed?: boolean
  optional?: boolean
  plain?: boolean
  changes?: Record<string, string>
  /** It is set by the bridge, in Claude Code's words. */
  alignItems?: string
  placeholder?: string
  value?: string
  options?: string[]
  language?: string
  file?: string
  height?: number
}

interface Draft extends ViewNode {
  amount?: number
  max?: number
  amounts?: number[]
  colors?: Fields
  old?: string
  new?: string
  columns?: number
  rows?: number
  x?: number
  y?: number
}

type Builder = (draft: Draft, frame: Frame, line: number) => ViewNode

/** The kind of a field that can be rewritten, its choices, and the texts that each of its items needs. */
type Declared = [string, (string[] | null)?, string[]?]

type Folders = { cwd?: string; root?: string; repo?: string; home?: string }
type Glob = { pattern: string; prefilter?: string[][][]; anywhere: boolean; startsAtTop: boolean; excludes: boolean }
type Target = { path: string; root?: string; tree?: string; isFolder?: boolean; isRemoved?: boolean }
type FileInfo = { realPath?: string; kind?: string; mtimeMs?: number }
type FileEntry = { name: string; kind?: string; isLink?: boolean }
type TouchedFile = {
  path: string
  access: number
  index: number
  isText?: boolean
  isLink?: boolean
  isEmptied?: boolean
  searched: string
  isRemoved: boolean
}

interface Uint8Array {
  toBase64(): string
}

interface Uint8ArrayConstructor {
  fromBase64(text: string): Uint8Array
}
