// Sits above the mod in a live test, and reports what becomes of each event.
// The test thus believes Claude Code, not the mod's own engine.

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{ get(name: string): Promise<string> }} Env
 * @typedef {{ ui: { log(text: string): void }, env: Env, http: { fetch(url: string, init: Fields): Promise<{ text: string }> } }} Dollar
 * @typedef {{ event: string, origin: { plugin: string }, signal: AbortSignal, trace: { plugin: string, returned?: Fields }[] }} Dispatch
 * @typedef {Dispatch & ((e: Fields) => Promise<Fields>)} Next
 * @typedef {Dispatch & ((e: Fields) => AsyncGenerator<Fields, Fields>)} StreamNext
 * @typedef {($: Dollar, e: Fields, next: Next) => Promise<Fields>} Hook
 */

/**
 * @param {Dollar} $
 * @param {Fields} report
 */
function tell($, report) {
  $.ui.log(JSON.stringify(report, (_, value) => (typeof value === 'string' ? value.slice(0, 2000) : value)))
}

/**
 * Asks the test over HTTP, as a line in the log might come too late.
 *
 * @param {Dollar} $
 * @param {string} path
 * @param {Fields} question
 */
async function consult($, path, question) {
  const test = await $.env.get('ANTHROPIC_BASE_URL')
  return (await $.http.fetch(`${test}/${path}`, { method: 'POST', body: JSON.stringify(question) })).text
}

/** How many prompts are under way. A pane that opens during one counts as asked for. */
let prompts = 0

/**
 * The reason, if the result is a refusal.
 *
 * @param {Dispatch} dispatch
 * @param {Fields} result
 */
function refusal({ event, trace }, result) {
  const own = trace.find((link) => link.plugin === 'engine')?.returned
  switch (event) {
    case 'tool.check':
      return result.decision === 'deny' ? result.reason : undefined
    case 'agent.offer':
      return result.isOffered ? undefined : ''
    case 'prompt.attachment':
      return result.text === null ? '' : undefined
    case 'classic.PreModelSwitch':
      return result.permissionDecisionReason
    case 'prompt.mention':
      return own ? undefined : String(result.deny ?? result.context)
    case 'command.run':
      return own ? undefined : result.text
    case 'turn.step':
      return result.stopReason && !result.usage && own?.answer !== result.answer ? result.answer : undefined
    default:
      return result.deny ?? result.drop ?? result.skip ?? result.block ?? result.consumed
  }
}

/**
 * Sends a tool call to the test's dialog, which is where a test keeps it from
 * doing harm. Unless the mod has allowed it, that counts as the person being
 * asked, whatever Claude Code thinks of the command.
 *
 * @param {Dollar} $
 * @param {Fields} e
 * @param {Dispatch} dispatch
 * @param {Fields} result
 */
async function sendToDialog($, e, { trace }, result) {
  const own = trace.find((link) => link.plugin === 'engine')?.returned
  const byMod = own?.decision !== result.decision || own?.reason !== result.reason
  if (result.decision === 'deny' || (result.decision === 'allow' && !byMod && e.tool !== 'Bash')) return result
  if (byMod) await consult($, 'advice', { call: e.tool_use_id, decision: result.decision, reason: result.reason })
  return { decision: 'ask', reason: result.reason }
}

/** @type {Hook} */
async function watch($, e, next) {
  const { event } = next
  const relayed = event === 'prompt.submit' && Object(e.origin).kind === 'plugin'
  tell($, { event, entering: true, relayed, e: event === 'session.compact' ? {} : e })
  let denied, output
  /** @type {Fields} */
  let result = {}
  prompts += Number(event === 'prompt.submit')
  try {
    result = (event === 'tool.run' && (await madeUp($, e))) || (await next(await withPerson($, event, e)))
    if (!next.signal.aborted && event !== 'tool.run') denied = refusal(next, result)
    if (event === 'tool.run' && next.trace.length > 0) denied = result.deny
    if (event === 'command.run') output = result.text
    return event === 'tool.check' ? await sendToDialog($, e, next, result) : result
  } finally {
    prompts -= Number(event === 'prompt.submit')
    const { agent, agentId, command, tool, tool_use_id } = e
    tell($, {
      event,
      denied,
      output,
      e: { agent, agentId, command, tool, tool_use_id },
      result: event === 'tool.call' ? result : {},
    })
  }
}

/**
 * Gives the result that the test has made up for a tool, if any.
 *
 * @param {Dollar} $
 * @param {Fields} e
 */
async function madeUp($, e) {
  const given = await consult($, 'tool', e)
  return given !== '{}' && JSON.parse(given)
}

/**
 * Has the session start as one in a terminal does, when the test has a person in it.
 *
 * @param {Dollar} $
 * @param {string} event
 * @param {Fields} e
 */
async function withPerson($, event, e) {
  const hasPerson = event === 'session.start' && (await $.env.get('MODCTL_INTERACTIVE')) === 'true'
  return hasPerson ? { ...e, isInteractive: true, surface: 'terminal' } : e
}

/**
 * Keeps a pane hidden where a terminal would.
 *
 * @type {Hook}
 */
async function placePane($, e, next) {
  const reason = await consult($, 'pane', { ...e, isAsked: Boolean(e.focus) || prompts > 0, isClosed: next.event === 'ui.close' })
  return reason ? { value: { isPlaced: false, reason } } : next(e)
}

/**
 * @param {Dollar} $
 * @param {Fields} e
 * @param {StreamNext} next
 */
async function* watchStream($, e, next) {
  const result = yield* next(e)
  tell($, { event: 'turn.step', denied: refusal(next, result) })
  return result
}

/**
 * Reports a call of the mod's that Claude Code prints nothing for.
 *
 * @type {Hook}
 */
async function watchCall($, e, next) {
  // A test makes no noise.
  const result = next.event === 'audio.play' ? { value: undefined } : await next(e)
  const text = next.event === 'command.register' ? `/${e.name}` : (e.path ?? e.text ?? e.name)
  tell($, { seen: { what: next.event, text } })
  return result
}

/**
 * Keeps the mod's web requests on this computer, where the test answers them.
 *
 * @type {Hook}
 */
async function divert($, e, next) {
  if (['engine', 'modctl-witness'].includes(next.origin.plugin)) return next(e)
  const test = await $.env.get('ANTHROPIC_BASE_URL')
  return next({ ...e, url: `${test}/web?url=${encodeURIComponent(String(e.url))}` })
}

/**
 * Marks the mod's questions, so that the test can tell them from Claude Code's own.
 *
 * @type {Hook}
 */
function markQuestion($, e, next) {
  const model = 'modctl-small'
  if (next.event === 'model.fork') return next({ ...e, prompt: `${e.prompt}[modctl-fork]` })
  return next(next.event === 'model.classify' ? { ...e, options: { model } } : { ...e, model })
}

/** @param {(event: string, hook: Hook | typeof watchStream) => { catch(rescue: () => Fields): void }} on */
export function register(on) {
  on('session.start', watch)
  on('session.end', watch)
  on('session.measure', watch)
  on('session.compact', watch)
  on('session.state', watch)
  on('command.run', watch)
  on('turn.start', watch)
  on('turn.step', watchStream)
  on('turn.complete', watch)
  on('agent.offer', watch)
  on('agent.spawn', watch)
  on('prompt.submit', watch)
  on('prompt.mention', watch)
  on('tool.call', watch)
  on('tool.check', watch)
  on('tool.run', watch)
  on('classic.Stop', watch)
  on('classic.SubagentStop', watch)
  on('classic.PreModelSwitch', watch)
  on('classic.TaskCreated', watch)
  on('classic.TaskCompleted', watch)
  on('prompt.attachment', watch)
  on('session.receive', watch)
  on('ui.press', watch)
  on('ui.input', watch)
  on('ui.select', watch)
  on('ui.open', placePane)
  on('ui.close', placePane)
  on('audio.play', watchCall)
  on('fs.write', watchCall)
  on('model.fork', markQuestion)
  on('ui.notify', watchCall)
  on('prompt.fill', watchCall)
  on('command.register', watchCall)
  on('tool.register', watchCall)
  on('model.complete', markQuestion)
  on('model.classify', markQuestion)
  on('plugin.register', watchCall)
  on('http.fetch', divert).catch(() => ({ deny: 'A test does not use the network.' }))
}
