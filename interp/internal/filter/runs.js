import { lineOf } from '../engine/reach.js'
import { messages } from '../js/tables.js'
import { commandText } from '../shell/command.js'
import { hasSeveralCommands } from '../shell/line.js'
import { findAll, withoutExcepted } from '../shell/match.js'
import { compileException, compilePattern } from '../shell/pattern.js'
import { compileItems, notFound } from './filter.js'

/**
 * It reads its patterns only once a line gets past the hook's prefilter, unless an option may have spoilt them.
 * @type {MakeFilter}
 */
export function runsFilter(texts, hasOptions) {
  const compile = () => compileItems(texts, 'command pattern', compilePattern)
  let patterns = hasOptions ? compile() : undefined
  const commandsOf = (/** @type {Run} */ { input }) => findAll(lineOf(input), (patterns ??= compile()))
  return {
    rulesOut: (run) => commandsOf(run).length === 0 && !notFound(run),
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
 * @type {MakeFilter}
 */
export function exceptFilter(texts, hasOptions) {
  const compile = () => compileItems(texts, messages.ExceptItem, compileException).flat()
  let patterns = hasOptions ? compile() : undefined
  return {
    holds: (run, match) =>
      (match.commands = withoutExcepted(lineOf(run.input), match.commands ?? [], (patterns ??= compile()))).length > 0 ||
      notFound(run),
  }
}
