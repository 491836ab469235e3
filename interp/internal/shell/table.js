import { cut } from '../js/lib/strings.js'
import { PROGRAMS } from '../js/tables.js'

/** @type {(name: string) => Program} */
const newProgram = (name) => ({ name, flags: new Map(), traits: Object.create(null), rows: [] })

export const UNKNOWN = newProgram('')

/** @type {Program | undefined} It has the programs as its subcommands. */
let programTable

/** @type {(p: Program | undefined, trait: string) => boolean} */
export const inherits = (p, trait) => p !== undefined && (trait in p.traits || inherits(p.parent, trait))

/** @type {(p: Program) => boolean} */
export const runsOthers = (p) => ['wraps', 'evals', 'shell', 'script'].some((trait) => inherits(p, trait))

/** @type {(p: Program, spelling: string) => Program | undefined} */
export const subcommandOf = (p, spelling) => p.subcommands?.get(p.traits.kinds ? cut(spelling, '/')[0] : spelling)

/** @type {(p: Program, spelling: string, anywhere: boolean) => FlagSpec | undefined} */
export function flagOf(p, spelling, anywhere) {
  for (let at = /** @type {Program | undefined} */ (p); at; at = at.parent) {
    if (at.flags.has(spelling) && (at === p || anywhere || !at.traits.before)) return at.flags.get(spelling)
  }
  if (!spelling.startsWith('--') || !inherits(p, 'abbrev')) return undefined
  for (let at = /** @type {Program | undefined} */ (p); at && (at === p || !at.traits.before); at = at.parent) {
    const specs = new Set([...at.flags].filter(([full]) => full.startsWith(spelling)).map(([, spec]) => spec))
    if (specs.size > 0) return specs.size === 1 ? [...specs][0] : undefined
  }
  return undefined
}

/**
 * Finds a program without reading its rows. That is left to lookUp, since most are never needed.
 * @type {(name: string) => Program | undefined}
 */
export function findProgram(name) {
  if (!programTable) {
    programTable = newProgram('')
    for (const row of PROGRAMS.split('\n')) {
      const [names, rest = ''] = cut(row, ' ')
      for (const spellings of names.split('|')) childOf(programTable, spellings).rows.push(rest)
    }
  }
  return programTable.subcommands?.get(name[0] === 'p' ? name.replace(/^(python|pip)\d\.\d+$/, '$1') : name)
}

/** @type {(name: string) => Program} */
export function lookUp(name) {
  const program = findProgram(name) ?? UNKNOWN
  for (let row; (row = program.rows.shift()) !== undefined;) {
    const words = row.split(' ').filter(Boolean)
    let described = [program]
    while (/^[^-!@{]/.test(words[0] ?? '')) {
      const names = String(words.shift()).split('|')
      described = described.flatMap((parent) => names.map((spellings) => childOf(parent, spellings)))
    }
    for (const p of described) for (const word of words) describeProgram(p, word)
  }
  return program
}

/** @type {(p: Program, spellings: string) => Program} */
function childOf(p, spellings) {
  const names = spellings.split(',')
  const child = p.subcommands?.get(String(names[0])) ?? newProgram(String(names[0]))
  if (p !== programTable) child.parent = p
  for (const name of names) (p.subcommands ??= new Map()).set(name, child)
  return child
}

/** @type {(p: Program, word: string) => void} */
function describeProgram(p, word) {
  if (word[0] === '@') {
    const [trait, value = ''] = cut(word.slice(1), ':')
    return void (p.traits[trait] ??= []).push(value)
  }
  if (word[0] !== '-' && word[0] !== '!') return void childOf(p, word.replace(/[{}]/g, ''))
  const [flag, roles] = cut(word.replace(/^!/, ''), '=')
  const [names, means] = cut(flag, '>')
  const spellings = names.split(',')
  const longest = spellings.reduce((a, b) => (b.length > a.length ? b : a))
  /** @type {FlagSpec} */
  const spec = { means: means?.split('+') ?? [longest], takesValue: roles !== undefined, isRisky: word[0] === '!', roles: {} }
  for (const role of roles ? roles.split('+') : []) {
    const [name, condition = ''] = cut(role, ':')
    ;(spec.roles[name] ??= []).push(condition)
  }
  for (const spelling of spellings) p.flags.set(spelling, spec)
}
