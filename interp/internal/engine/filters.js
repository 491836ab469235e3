import { inQuotes } from '../../../internal/text/prose/prose.js'
import { prefilterRulesOut, searchLine } from '../../lang/prefilter.js'
import { fieldOf, format } from '../../lang/value.js'
import { quotedForRegex, splitAtSpaces } from '../js/lib/strings.js'
import { TOOL_GROUPS } from '../js/tables.js'
import { compileDomain, matchNames } from '../names/names.js'
import { commandText } from '../shell/command.js'
import { hasSeveralCommands } from '../shell/line.js'
import { findAll, withoutExcepted } from '../shell/match.js'
import { compileException, compilePattern } from '../shell/pattern.js'
import { isShell, toolOf } from './fields.js'
import { hostsReached, lineOf } from './reach.js'

/**
 * Compiles the items of a filter. what names one of them.
 * @type {<T>(texts: string[], what: string, compile: (text: string) => T) => T[]}
 */
export const compileItems = (texts, what, compile) =>
  texts.map((text) => {
    try {
      return compile(text)
    } catch (error) {
      throw new Error(`${inQuotes(text)} is no ${what}: ${Object(error).message}`, { cause: error })
    }
  })

/**
 * Not to find something in a line that was not read to its end means nothing.
 * @type {(run: Run) => false}
 */
export function notFound({ input: { line } }) {
  if (line?.unread) throw new Error(line.unread)
  return false
}

/** @type {(texts: string[], v: Vars) => Filter} */
export function toolFilter(texts, v) {
  const choices = splitAtSpaces(texts.join(' ').replace(/[,|]/g, ' ')).flatMap((name) => {
    const own = Object.keys(v.mod.tools).find((tool) => tool.toLowerCase() === name.toLowerCase())
    return (
      fieldOf(TOOL_GROUPS, name.toLowerCase()) ??
      quotedForRegex(own ? v.mod.tools[own] : name)
        .replace(/(?:\\\.)?\\\*/g, '.*')
        .replaceAll('\\?', '.')
    )
  })
  const pattern = new RegExp(`^(?:${choices.join('|')})$`, 'iu')
  return { rulesOut: ({ input }) => !pattern.test(toolOf(input)) }
}

/**
 * It reads its patterns only once a line gets past their prefilter, unless an option may have spoilt them.
 * @type {(texts: string[], given: { prefilter?: string[], hasOptions?: boolean }) => Filter}
 */
export function runsFilter(texts, { prefilter: written, hasOptions }) {
  const prefilter = written?.map((words) => words.split(' ').map((word) => word.split('|')))
  const compile = () => compileItems(texts, 'command pattern', compilePattern)
  let patterns = hasOptions ? compile() : undefined
  const commandsOf = (/** @type {Run} */ { input }) => findAll(lineOf(input), (patterns ??= compile()))
  return {
    rulesOut(run) {
      const { input } = run
      input.searched ??= isShell(input) ? searchLine(format(input.fields.command)) : ''
      if (!prefilter || !prefilterRulesOut(prefilter, input.searched)) return commandsOf(run).length === 0 && !notFound(run)
      if (run.engine.host.checksPrefilters && commandsOf(run).length > 0)
        throw new Error('the prefilter has ruled out a line that matches')
      return true
    },
    holds(run, match) {
      const line = lineOf(run.input)
      match.commands = commandsOf(run)
      match.nameCommand = () => (hasSeveralCommands(line) ? match.commands?.slice(0, 1).map(commandText).join('') : '')
      return true
    },
  }
}

/**
 * It follows a runsFilter.
 * @type {(texts: string[], given: { hasOptions?: boolean }) => Filter}
 */
export function exceptFilter(texts, { hasOptions }) {
  const compile = () => compileItems(texts, 'flag, word or command pattern', compileException).flat()
  let patterns = hasOptions ? compile() : undefined
  return {
    holds: (run, match) =>
      (match.commands = withoutExcepted(lineOf(run.input), match.commands ?? [], (patterns ??= compile()))).length > 0 ||
      notFound(run),
  }
}

/** @type {(texts: string[]) => Filter} */
export function domainFilter(texts) {
  const patterns = compileItems(texts, 'domain', compileDomain)
  const isNamed = (/** @type {string} */ host) => matchNames(patterns, host)
  return {
    rulesOut: (run, { mod }) => !hostsReached(mod, run).some(isNamed) && !notFound(run),
    covers: (run, { mod }) => hostsReached(mod, run).every(isNamed),
  }
}
