// The shapes that the bridge shares with Claude Code and with the engine.

/** An event or a result, as Claude Code gives it. */
export type Fields = Record<string, unknown>

/** The rest of the chain, as a hook receives it. */
export interface Dispatch {
  event: string
  signal: AbortSignal
  trace: (Link & { tier: string })[]
}
export type Next = Dispatch & ((e: Fields) => Promise<Fields>)
export type StreamNext = Dispatch & ((e: Fields) => AsyncGenerator<Fields, Fields>)

/** What a `.catch` handler's `next` has besides. */
export interface Caught {
  called: boolean
  error: { kind: string; message?: string }
}

export type Program = { argv: string[]; cwd?: string; env?: Record<string, string>; stdin?: string; timeoutMs?: number }

export type Piece = { stream: string; text: string } | { exit: { code: number | null; signal: string | null } }

/**
 * Closures over `$`. The generated register.js fills in only those that the
 * mod uses, and the engine asks for no others.
 */
export interface Host {
  /** Only a portable plugin has it. */
  converse?: (letter: Letter) => Promise<string>
  pluginRoot(): string
  toast(text: string, timeoutMs?: number): void
  log(text: string): void
  sleep(ms: number, signal?: AbortSignal): Promise<void>
  waitUntil(work: Promise<unknown>): void
  submit(prompt: { text: string; asUser?: true }): Promise<{ drop?: string }>
  sessionId(): Promise<string>
  sessionCwd(): Promise<string>
  sessionRoot(): Promise<string>
  sessionRepo(): Promise<{ root: string } | null>
  sessionModel(): Promise<string>
  sessionSurface(): Promise<string | null>
  env: Record<string, () => Promise<string | undefined>>
  usage(args?: { breakdown: 'summary' }): Promise<{ context: { breakdown?: Fields } }>
  agents(): Promise<Fields[]>
  messages(): Promise<{ toolUses: Fields[] }[]>
  /** The plain ops, each under its name. */
  [op: `show ${string}`]: ((text: string) => unknown) | undefined
  openPane(pane: Fields): Promise<{ reason?: string }>
  closePane(id: string): Promise<void>
  redraw(): void
  elements(e: Drawing): Elements
  addCommand(command: Fields): Promise<unknown>
  addTool(tool: Fields): Promise<unknown>
  fetch(url: string, init: Fields): Promise<{ status: number; text: string }>
  complete(request: Fields, signal: AbortSignal): Promise<{ text?: string; reason?: string; error?: string }>
  classify(text: string, labels: string[]): Promise<string | undefined>
  recall?: () => Promise<{ value?: Record<string, string> }>
  keep(kept: Record<string, string>): Promise<unknown>
  load(key: string): Promise<{ value?: unknown; version: number }>
  save(key: string, value: string, ifVersion: number): Promise<{ isSet: boolean }>
  stat(path: string): Promise<{ kind: string; isLink: boolean; realPath?: string; version?: number }>
  list(path: string): Promise<Fields[]>
  commands(): Promise<{ name: string; source: string }[]>
  readFile(path: string, as: 'text' | 'bytes'): Promise<string | { base64: string }>
  write(
    path: string,
    data: string | { base64: string },
    condition?: { ifVersion: number },
  ): Promise<{ isSet: boolean } | undefined>
  rename(from: string, to: string): Promise<void>
  exists(path: string): Promise<boolean>
  hookEnv(): Promise<Record<string, string>>
  run(program: Program): Promise<{ exitCode: number; stdout: string; stderr: string }>
  open(program: Program): Promise<{ token: string; pid?: number }>
  send(args: { token: string; text: string }): Promise<void>
  end(args: { token: string }): Promise<void>
  read(args: { token: string }): Promise<Piece>
  signal(args: { token: string; signal: string; to: string }): Promise<void>
}

/** What `modctl build` worked out about the mods. */
export interface Plan {
  name: string
  protocol: number
  maxEventBytes: number
  /** It and each mod's dir are from the plugin's folder. */
  engine: string
  /** Whether a mod reads `trace`, and whether one has a timer. */
  traces?: boolean
  ticks?: boolean
  /** Given only when a mod rewrites prompts. */
  builtInSkills?: string[]
  panes: string[]
  /** The result that refuses each event, with the text "$reason" for the reason. */
  refusals: Record<string, Fields>
  /** They hold while the options in `presumed` have those values, and are absent if they cannot be known in advance. */
  triggers?: Trigger[]
  presumed: Fields
  /** They hold with any options, and stand in until the engine has sent its own. */
  looseTriggers?: Trigger[]
  mods: { name: string; dir: string; file: string; source: string; options: Record<string, string> }[]
}

/** Go's package protocol explains this and Clue. */
export interface Trigger {
  event: string
  tools?: string
  clues?: Clue[]
  fields?: string[]
  result?: string[]
  guards?: boolean
  guardsResult?: boolean
}

export interface Clue {
  field: string
  as: 'text' | 'line'
  anyOf: string[]
  then?: Clue[]
}

export interface Request {
  id?: number
  event?: number
  op: string
  args: Fields
}

export interface Verdict {
  decision: string
  reason?: string
  subject?: string
}

/** What the chain has done to an event that goes on. */
export interface Changes {
  fields?: Fields
  result?: Fields
  context?: string[]
}

export type Done = Verdict & Changes & { view?: Node[] }

/** A part of a view. */
export interface Node {
  kind: string
  text?: string
  color?: string
  bold?: boolean
  dim?: boolean
  wrap?: string
  border?: string
  gap?: number
  children?: Node[]
  url?: string
  key?: string
  id?: string
  handle?: number
}

export type Drawing = { component: string; requestId: string; props: { bodyColumns: number; hasSurvey?: boolean } }
export type Elements = Record<'Box' | 'Text' | 'Link' | 'Button', unknown>

/** A message from the engine. */
export interface Output {
  request?: Request
  done?: Done & { event: number }
  keep?: { key: string; value: string }
  abandon?: number
  triggers?: Trigger[]
  fatal?: string
}

/** Lines for one life of a plugin's portable engine. */
export type Letter = { plugin: string; life: string; isFirst: boolean; text: string }

/** What a transport tells of the engine. */
export interface Listener {
  line(line: string): void
  /** The engine has taken in more of a long message. */
  progress(): void
  lost(why: string): void
  /** Claude Code has ended the engine, because it is exiting. */
  dismissed(): void
}

/** What an engine tells whoever has started it. */
export interface Owner {
  lost(why: string): void
  triggers(triggers: Trigger[]): void
}

/** What the chain beneath came to. */
export interface Outcome {
  result?: Fields
  error?: string
  ran?: boolean
  trace?: Link[]
}

export interface Link {
  plugin: string
  outcome: string
  reason?: string
  ms: number
}

/** A verdict that waits for the chain beneath. */
export interface Pending extends Changes {
  buffer?: boolean
  carry?: Verdict
  judge(outcome: Outcome): Promise<Done>
}

/** Runs a job outside of any hook. */
export type Detach = <T>(job: () => Promise<T>) => Promise<T>

declare global {
  /** Makes an element of a view. */
  function h(type: unknown, props: Fields, ...children: unknown[]): Fields

  interface Uint8Array {
    toBase64(): string
  }
  interface Uint8ArrayConstructor {
    fromBase64(text: string): Uint8Array
  }
}
