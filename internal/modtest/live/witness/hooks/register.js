// Sits above the mod in a live test, and reports what becomes of each event.
// The test thus believes Claude Code, not the mod's own engine.

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{ get(name: string): Promise<string> }} Env
 * @typedef {{ ui: { log(text: string): void }, env: Env, http: { fetch(url: string, init: Fields): Promise<unknown> } }} Dollar
 * @typedef {{ event: string, origin: { plugin: string }, signal: AbortSignal, trace: { plugin: string, returned?: Fields }[] }} Dispatch
 * @typedef {Dispatch & ((e: Fields) => Promise<Fields>)} Next
 * @typedef {Dispatch & ((e: Fields) => AsyncGenerator<Fields, Fields>)} StreamNext
 */

/**
 * @param {Dollar} $
 * @param {Fields} report
 */
function tell($, report) {
  $.ui.log(JSON.stringify(report, (_, value) => (typeof value === 'string' ? value.slice(0, 2000) : value)))
}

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
    case 'prompt.mention':
      return own ? undefined : String(result.deny ?? result.context)
    case 'command.run':
      return own ? undefined : result.text
    case 'turn.step':
      return result.stopReason && !result.usage && own?.answer !== result.answer ? result.answer : undefined
    default:
      return result.deny ?? result.drop ?? result.skip ?? result.block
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
async function keepInHand($, e, { trace }, result) {
  const own = trace.find((link) => link.plugin === 'engine')?.returned
  const byMod = own?.decision !== result.decision || own?.reason !== result.reason
  if (result.decision === 'deny' || (result.decision === 'allow' && !byMod && e.tool !== 'Bash')) return result
  if (byMod) {
    // Not through the log, whose lines may come after the dialog.
    const body = JSON.stringify({ call: e.tool_use_id, decision: result.decision, reason: result.reason })
    await $.http.fetch(`${await $.env.get('ANTHROPIC_BASE_URL')}/advice`, { method: 'POST', body })
  }
  return { decision: 'ask', reason: result.reason }
}

/**
 * @param {Dollar} $
 * @param {Fields} e
 * @param {Next} next
 */
async function watch($, e, next) {
  const { event } = next
  const relayed = event === 'prompt.submit' && Object(e.origin).kind === 'plugin'
  tell($, { event, entering: true, relayed, e: event === 'session.compact' ? {} : e })
  let denied, output
  try {
    const result = await next(e)
    if (!next.signal.aborted) denied = refusal(next, result)
    if (event === 'command.run') output = result.text
    return event === 'tool.check' ? await keepInHand($, e, next, result) : result
  } finally {
    tell($, { event, denied, output, e: { agent: e.agent, agentId: e.agentId, command: e.command } })
  }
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
 * @param {Dollar} $
 * @param {Fields} e
 * @param {Next} next
 */
async function watchCall($, e, next) {
  const result = await next(e)
  const text = next.event === 'command.register' ? `/${e.name}` : (e.text ?? e.name)
  tell($, { seen: { what: next.event, text } })
  return result
}

/**
 * Keeps the mod's web requests on this computer, where the test answers them.
 *
 * @param {Dollar} $
 * @param {Fields} e
 * @param {Next} next
 */
async function divert($, e, next) {
  if (['engine', 'modctl-witness'].includes(next.origin.plugin)) return next(e)
  const test = await $.env.get('ANTHROPIC_BASE_URL')
  return next({ ...e, url: `${test}/web?url=${encodeURIComponent(String(e.url))}` })
}

/**
 * Marks the mod's questions, so that the test can tell them from Claude Code's own.
 *
 * @param {Dollar} $
 * @param {Fields} e
 * @param {Next} next
 */
function markQuestion($, e, next) {
  const model = 'modctl-small'
  return next(next.event === 'model.classify' ? { ...e, options: { model } } : { ...e, model })
}

/** @param {(event: string, hook: typeof watch | typeof watchStream) => { catch(rescue: () => Fields): void }} on */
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
  on('classic.UserPromptExpansion', watch)
  on('ui.press', watch)
  on('ui.notify', watchCall)
  on('prompt.fill', watchCall)
  on('command.register', watchCall)
  on('tool.register', watchCall)
  on('model.complete', markQuestion)
  on('model.classify', markQuestion)
  on('plugin.register', watchCall)
  on('http.fetch', divert).catch(() => ({ deny: 'A test does not use the network.' }))
}
