// Stands in for Claude Code, and leaves all that a plugin asks of it to a Go test.
// For each line that it reads, it writes one: all that has happened until nothing more does.
import { createInterface } from 'node:readline'

const hooks = new Map()
const pending = new Map()
let happened = []
let lastId = 0

function ask(name, args) {
  const id = ++lastId
  happened.push({ id, name, args })
  return new Promise((resolve, reject) => {
    pending.set(id, { resolve, reject })
    args.at(-1)?.signal?.addEventListener('abort', () => reject(new Error('aborted')))
  })
}

const noun = (name) =>
  new Proxy(
    {},
    { get: (_, verb) => (verb === 'root' && name === 'plugin' ? '/plugin' : (...args) => ask(`${name}.${verb}`, args)) },
  )
const $ = new Proxy({}, { get: (_, name) => noun(name) })

async function load({ url, options }) {
  hooks.clear()
  const on = (event, ...rest) => {
    const entry = { hook: rest.pop(), matcher: rest.pop() }
    hooks.set(event, entry)
    return { catch: (rescue) => (entry.rescue = rescue) }
  }
  ;(await import(url)).register(on, options)
}

async function raise({ event, e }) {
  const { hook, matcher, rescue } = hooks.get(event) ?? {}
  let beneath
  const next = Object.assign((changed) => (beneath ??= ask('next', [event, changed])), {
    event,
    signal: new AbortController().signal,
    trace: [],
  })
  if (!hook || (matcher && !matcher.tool.test(e.tool))) return next(e)
  try {
    return await hook($, e, next)
  } catch (error) {
    happened.push({ name: 'threw', args: [error.stack] })
    return rescue($, e, Object.assign(next, { error, called: Boolean(beneath) }))
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  for (const message of JSON.parse(line)) {
    if (message.load) await load(message.load)
    else if (message.raise)
      raise(message.raise).then((result) => happened.push({ name: 'result', args: [message.raise.event, result] }))
    else {
      const { resolve, reject } = pending.get(message.id)
      pending.delete(message.id)
      if (message.error) reject(new Error(message.error))
      else resolve(message.value)
    }
  }
  await new Promise(setImmediate)
  console.log(JSON.stringify(happened))
  happened = []
}
