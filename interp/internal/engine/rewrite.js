import { orList } from '../../../internal/text/prose/prose.js'
import { asJSON, fieldOf, format, GROUP, isGroup, isNil, kindOf, LIST, payload, TEXT } from '../../lang/value.js'
import { trimSpace } from '../js/lib/strings.js'
import { EVENT_FIELDS, messages, RESULT_FIELDS, TOOL_INPUTS } from '../js/tables.js'
import { EXIT_CODE_LINE, groupIn, resultFields } from './after.js'
import { answers } from './chain.js'
import { PATH_ARGUMENTS, toolOf, WRITTEN_BY } from './fields.js'
import { locate, takeInput } from './run.js'

/**
 * The hook's own later steps see the change too, so that rewrites add up.
 * @type {(frame: Frame, fields: Fields) => Promise<void>}
 */
export async function rewriteEvent(frame, fields) {
  const { run, input } = frame
  const changed = new Map()
  const { raw } = input.fields
  const tool = toolOf(input)
  const known = fieldOf(TOOL_INPUTS, tool) ?? EVENT_FIELDS[run.event.name]
  for (const [field, given] of Object.entries(fields)) {
    const name = run.event.isAboutTool ? argumentFor(field, tool, raw) : field
    const declared = fieldOf(known, name)
    if (!name || (known && !declared && isNil(fieldOf(raw, name)))) throw new Error(messages.NoFieldToRewrite(tool, field))
    const [, choices] = declared ?? []
    const value = asKind(field, given, declared)
    if (choices && !choices.includes(format(value))) throw new Error(`${field} must be ${orList(choices)}`)
    const isPath = typeof value === 'string' && (field === 'path' || (declared && PATH_ARGUMENTS.includes(name)))
    changed.set(name, isPath ? await locate(frame, value) : value)
  }
  run.changes.fields = { ...run.changes.fields, ...Object.fromEntries(changed) }
  await takeInput(run, { ...raw, ...Object.fromEntries(changed) })
  frame.input = run.input
  frame.vars.e = run.input.fields
  await frame.hook.workOut?.(frame)
}

/**
 * Gives the host's name for a field of e, or "" when this tool has no such thing.
 * @type {(field: string, tool: string, raw: Fields) => string}
 */
function argumentFor(field, tool, raw) {
  if (field === 'written') return fieldOf(WRITTEN_BY, tool) ?? ''
  return (field === 'path' && PATH_ARGUMENTS.find((name) => !isNil(raw[name]))) || field
}

/**
 * Gives a value the shape that the host expects, which would otherwise skip the mod in silence.
 * @type {(field: string, given: Value, declared?: Declared) => Value}
 */
function asKind(field, given, [wanted, , needed = []] = ['']) {
  const value = JSON.parse(asJSON(given))
  const got = kindOf(value)
  if (wanted === TEXT && got !== LIST && got !== GROUP) return format(given)
  if (wanted && got !== wanted) throw new Error(messages.WrongRewrite(field, wanted, got))
  if (field === 'messages' && needed.length > 0 && value.length === 0) throw new Error(messages.EmptyMessages)
  for (const name of needed)
    if (value.some((/** @type {Value} */ item) => typeof item?.[name] !== 'string'))
      throw new Error(messages.ItemNeedsText(field, name))
  return value
}

/** @type {(frame: Frame, outcome: Outcome, fields: Fields) => void} */
export function rewriteResult(frame, outcome, fields) {
  const { run, vars } = frame
  for (const [field, given] of Object.entries(fields)) {
    const value = asKind(field, given, RESULT_FIELDS[run.event.name]?.[field])
    // Unchanged, a failed command stays a failure and not a refusal.
    if (typeof value === 'string' && value === vars.result[field]) continue
    if (outcome.verdict.decision === 'reply' && field !== 'stderr') {
      outcome.verdict = { ...outcome.verdict, reason: payload(value) }
    } else if (!answers(outcome.verdict) && !outcome.beneath.error && isNil(outcome.beneath.result?.deny)) {
      const raw = outcome.beneath.result ?? {}
      const changed =
        run.event.name === 'tool.call' ? changedToolResult(toolOf(frame.input), raw, field, value) : { [field]: value }
      outcome.beneath = { ...outcome.beneath, result: { ...raw, ...changed } }
      if (changed) run.changes.result = { ...run.changes.result, ...changed }
    }
    renewResult(frame, outcome)
  }
}

/**
 * Shows later steps what one has changed.
 * @type {(frame: Frame, outcome: Outcome) => void}
 */
export function renewResult({ run, vars, changes }, outcome) {
  vars.result = { ...resultFields(run, outcome), ...(changes && { files: changes }) }
}

/**
 * Gives the fields of the host's result that change with one of result.
 * @type {(tool: string, raw: Fields, field: string, value: Value) => Fields | undefined}
 */
function changedToolResult(tool, raw, field, value) {
  const record = groupIn(raw.result)
  if (raw.isError === true) {
    // The one is part of stdout, and the other was never read.
    if (field === 'stderr' || field === 'content') return undefined
    const text = (EXIT_CODE_LINE.exec(format(raw.text))?.[0] ?? '') + payload(value)
    return { text, result: text }
  }
  if (field === 'result') {
    if (!isGroup(raw.result) || tool.startsWith('mcp__') || isGroup(value)) return { text: payload(value), result: value }
    throw new Error(messages.ResultIsGroup(tool))
  }
  if (field === 'content') {
    if (!isNil(groupIn(record.file).content))
      return { text: value, result: { ...record, file: { ...record.file, content: value } } }
    if (tool === 'Grep' && !isNil(record.content)) return { text: value, result: { ...record, content: value } }
    // It is an image, a file that Claude has read already, or only names of files.
    if (tool === 'Read' || tool === 'Grep') return undefined
  }
  if (isNil(record.stdout) || field === 'content') throw new Error(messages.NoResultToRewrite(tool || 'this tool', field))
  const result = { ...record, [field]: value }
  return { text: trimSpace(`${format(result.stdout)}\n${format(result.stderr)}`), result }
}
