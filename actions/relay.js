import { counted } from '../internal/text/prose/prose.js'
import { mask, remember } from '../interp/internal/engine/mod.js'
import { failing } from '../interp/internal/engine/run.js'
import { sleep } from '../interp/internal/engine/task.js'
import { among, byteLength, firstBytes, trimEnd, trimSpace } from '../interp/internal/js/lib/strings.js'
import { limits, messages } from '../interp/internal/js/tables.js'

/** @typedef {{ text: string, asUser?: boolean, fault: StepRun['fault'] }} Relayed */

/** @type {Action} */
export function relayAction(args, { hook: { mod }, isStreaming }, { fault }) {
  const text = trimEnd(mask(mod, args.text), among(' \t\n'))
  if (!trimSpace(text)) return
  const queue = remember(mod, newRelayQueue)
  queue.add({ text, asUser: args.as_user || undefined, fault })
  queue.extendBurst(mod.engine, args.quiet ?? (isStreaming ? 1500 : 0), args.max_wait ?? 10_000)
}

const newRelayQueue = () => new RelayQueue()

/** Holds a mod's messages until Claude can take them. */
class RelayQueue {
  /** @type {Relayed[]} */
  items = []
  /** How many of the items are ready to go. The rest are the open burst, which ends at quietAt or lastAt. */
  due = 0
  quietAt = 0
  lastAt = 0
  bytes = 0
  dropped = 0
  timerAt = 0
  /** @type {(() => void) | undefined} */
  stopTimer
  isSending = false

  /** @param {Relayed} item */
  add(item) {
    if (byteLength(item.text) > limits.MaxQueueBytes) item.text = `${firstBytes(item.text, limits.MaxQueueBytes - 3)}…`
    this.items.push(item)
    for (this.bytes += byteLength(item.text); this.bytes > limits.MaxQueueBytes; this.dropped++) this.removeFirst()
  }

  removeFirst() {
    const text = this.items.shift()?.text ?? ''
    this.bytes -= byteLength(text)
    this.due = Math.max(this.due - 1, 0)
    return text
  }

  get burstEnd() {
    return Math.min(this.quietAt, this.lastAt)
  }

  /**
   * Keeps one timer running, however many lines arrive.
   * @param {Engine} engine @param {number} quiet @param {number} maxWait
   */
  extendBurst(engine, quiet, maxWait) {
    this.quietAt = Date.now() + quiet
    if (!this.stopTimer) this.lastAt = Date.now() + maxWait
    else if (this.burstEnd < this.timerAt) this.stopTimer()
    else return
    this.timerAt = this.burstEnd
    this.stopTimer = engine.go(async (task) => {
      while (this.burstEnd > Date.now()) await sleep(task, (this.timerAt = this.burstEnd) - Date.now())
      this.stopTimer = undefined
      this.due = this.items.length
      if (this.isSending) return
      this.isSending = true
      await this.send(task).finally(() => (this.isSending = false))
    })
  }

  /**
   * Delivers all that is due. Whatever piled up while Claude was busy goes together, so that it costs one turn.
   * @param {Task} task
   */
  async send(task) {
    while (this.due > 0) {
      await task.call('idle')
      const [head] = this.items
      if (this.due === 0 || !head) return
      const lines = this.dropped > 0 ? [messages.RelaysDropped(counted(this.dropped, 'earlier message'))] : []
      this.dropped = 0
      while (this.due > 0 && this.items[0]?.asUser === head.asUser) lines.push(this.removeFirst())
      // The host refuses what looks like a command.
      if (trimSpace(String(lines[0])).startsWith('/')) lines.unshift('(Relayed, not a command.)')
      await task
        .call('submit', { text: lines.join('\n'), asUser: head.asUser })
        .catch(failing(messages.RelayFailed))
        .catch((error) => head.fault(task, error))
    }
  }
}
