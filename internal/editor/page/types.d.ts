// What the server sends and takes. The Go types of the same names say what the fields mean.

type Path = (string | number)[]
type Place = { path: Path; from: number; to: number }
type Choice = { value: string; label: string }
type Name = { text: string; help: string; kind?: string; choices?: string[] }
type Test = { name: string; kind: string; label: string }
type Simple = { field: string; test: string; value: string }
type Condition = Place & { isUnless?: boolean; isByHand?: boolean; text: string; simple?: Simple }
type Conditions = { path: Path; list: Condition[] }
type Steps = Place & { list: Step[]; actions: Choice[]; addAt: number; isByHand?: boolean }
type Step = Place & { title: string; summary: string; help: string; isByHand?: boolean; fields: Field[]; conditions: Conditions }

type Field = Place & {
  label: string
  widget: 'text' | 'lines' | 'choice' | 'switch' | 'pairs' | 'steps' | 'byHand'
  help: string
  example: string
  value: string
  choices?: Choice[]
  pairs?: Field[]
  steps?: Steps
  isExtra?: boolean
}

type Hook = Place & {
  title: string
  isByHand?: boolean
  events: Field[]
  fields: Field[]
  conditions: Conditions
  do: Steps
  after?: Steps
  names: Name[]
  afterNames: Name[]
}

type Form = { about: Field[]; hooks: Hook[]; others: Field[] }
type Edit = { op: string; path: Path; value?: string; simple?: Simple }
type Fix = { edits: { old: string; new: string }[] }
type Finding = { line: number; severity: 'error' | 'warning'; message: string; hint?: string; fix?: Fix }
type Ability = { what: string; detail?: string }
type Draft = { file: string; text: string; version: string }
type Checked = { text: string; file: string; form: Form | null; problems: Finding[]; can: Ability[] | null }
type Template = { name: string; description: string; text: string }
type Welcome = { folder: string; open: string; files: string[]; blank: string; gallery: Template[]; tests: Test[]; names: Name[] }

type Move = { kind: string; text: string; path: string; amount: number }
type Reached = { name: string; line: number; fired: boolean; why: string[] }
type Turn = { title: string; verdict: string; reason: string; effects: { kind: string; text: string }[]; hooks: Reached[] }
type Session = { turns: Turn[]; status: string; views: { site: string; text: string }[] }

type Calls = {
  start: [object, Welcome]
  open: [{ file: string }, Draft]
  edit: [Draft & { edit?: Edit; fix?: number }, Checked]
  try: [Draft & { moves: Move[] }, Session]
  saveTest: [Draft & { moves: Move[] }, { file: string; test: string }]
  save: [Draft, Draft]
  install: [Draft, object]
}

// What the page is drawn from.

type Tree = { tag: string; props: Props; children: (Tree | string)[] }
type Child = Tree | string | false | null | undefined | Child[]
type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement
type Handler = (event: KeyboardEvent & { currentTarget: Control }) => void
type Props = { [name: `on${string}`]: Handler | undefined } & { [name: string]: string | number | boolean | undefined | Handler }
