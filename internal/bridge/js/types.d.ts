// The shapes that the bridge shares with Claude Code and with the engine.

/** An event or a result, as Claude Code gives it. */
export type Fields = Record<string, unknown>

/** The rest of the chain, as a hook receives it. */
export interface Dispatch {
  event: string
  signal: AbortSignal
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
  write(path: string, text: string): Promise<void>
  rename(from: string, to: string): Promise<void>
  exists(path: string): Promise<boolean>
  hookEnv(): Promise<Record<string, string>>
  run(program: Program): Promise<{ exitCode: number; stdout: string; stderr: string }>
  open(program: Program): Promise<{ token: string }>
  send(args: { token: string; text: string }): Promise<void>
  end(args: { token: string }): Promise<void>
  read(args: { token: string }): Promise<Piece>
  signal(args: { token: string; signal: string; to: string }): Promise<void>
}

/** What `modctl build` worked out about the mod. */
export interface Plan {
  name: string
  protocol: number
  maxEventBytes: number
  /** The engine and the mod's files, from the plugin's folder. */
  engine: string
  dir: string
  file: string
  source: string
  triggers: Trigger[]
}

export interface Trigger {
  event: string
  tools?: string
  guards?: boolean
  guardsResult?: boolean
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

/** A message from the engine. */
export interface Output {
  request?: Request
  done?: Verdict & { event: number }
  abandon?: number
  fatal?: string
}

/** What a transport tells of the engine. */
export interface Listener {
  message(output: Output): void
  /** The engine has taken in more of a long message. */
  progress(): void
  lost(why: string): void
  /** Claude Code has ended the engine, because it is exiting. */
  dismissed(): void
}

/** What the chain beneath came to. */
export interface Outcome {
  result?: Fields
  error?: string
  ran?: boolean
}

/** A verdict that waits for the chain beneath. */
export interface Pending {
  buffer: boolean
  carry?: Verdict
  judge(outcome: Outcome): Promise<Verdict>
}

/** Runs a job outside of any hook. */
export type Detach = <T>(job: () => Promise<T>) => Promise<T>
