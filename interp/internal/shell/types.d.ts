// The shapes of a shell line. The Go files of the same names explain them.

/** A node of bash's syntax. */
interface Syntax {
  kind: string
  children: Syntax[]
  /** For a statement in a chain, it is the operator before it. */
  text: string
  /** That of a statement. */
  command?: Syntax
  /** It is a variable or an assignment with nothing more to it. */
  isPlain?: boolean
  isList?: boolean
  /** It is a statement with a ! before it. */
  isNegated?: boolean
}

interface Line {
  commands: Command[]
  isOpaque: boolean
  unread?: string
  doesMore: boolean
  redirects: NamedFile[]
  /** All that it names, once they have been worked out. */
  files?: NamedFile[]
  looped: string[]
  text?: string
  carelessness?: { unchecked: Set<string>; goesOn: boolean; firstNamed: Map<string, number> }
}

interface Reader extends Line {
  nesting: number
  budget: number
  wrapped: number
  plainWordsRead: number
  gaveUp: boolean
  variables: Map<string, string>
  scope: Scope
  guessing: boolean
  searching: boolean
}

type Span = [start: number, end: number]
type Variable = { name: string; value: string | undefined; older: Variable | undefined; count: number }
type Scope = Readonly<{
  dir: string
  lastDir: string
  cd?: { from: string; to: string; index: number }
  env?: Variable
  from: Span
  isRemote: boolean
  missing?: string
}>
type Stdin = { given?: boolean; text: string; substitutions?: Span }

interface Command {
  index: number
  isGuess: boolean
  path: string
  name: string
  program: Program
  argv: string[]
  scope: Scope
  stdin: string
  equivalent?: Command
  isTransparent?: boolean
  isScript?: boolean
  getsCode?: boolean
  isCaptured?: boolean
  isLoaded?: boolean
  parsed?: Args
}

type Cmdlet = { name: string; isProgram: boolean; parameters: string; equivalent: string; output: string }
type Argument = { parameter?: string; values: string[] }
type Binding = Record<string, string[] | undefined>
type PowerShell = {
  r: Reader
  text: string
  at: number
  values: Map<string, string[] | undefined>
  functions: Map<string, { parameters: string[]; body: string }>
  hasFailed?: boolean
}

interface Program {
  name: string
  parent?: Program
  subcommands?: Map<string, Program>
  flags: Map<string, FlagSpec>
  traits: Record<string, string[] | undefined>
  /** Its rows of the table, until they are read. */
  rows: string[]
}

type FlagSpec = { means: string[]; takesValue: boolean; isRisky: boolean; roles: Record<string, string[] | undefined> }
type Flag = { name: string; spelling: string; text: string; value?: string; next?: string; spec?: FlagSpec }
type Word = { text: string; usual: string; after?: string; index: number } & Partial<
  Record<'maybeValue' | 'isValue' | 'isSubcommand' | 'afterDashes', boolean>
>
type Args = { leaf: Program; flags: Flag[]; words: Word[]; rest: string[] }

interface Pattern {
  env: string[][]
  variants: Variant[]
  globs: Map<string, import('../js/lib/wildcard.js').Token[]>
  from?: Pattern
  isAnywhere?: boolean
}

/** name is that of its program, or null for a wildcard. wanted keeps its arguments as each subcommand reads them. */
type Variant = { words: string[]; name?: string | null; wanted?: Map<Program, Args> }

type NamedFile = { path: string; access: number; index?: number; name?: string; missing?: string } & Partial<
  Record<'hasWildcard' | 'followsLink' | 'isMishap', boolean>
>
