// At a company, Claude Code's security plugin keeps some events from a person's plugins.
// This file finds out whether it does. stop.js, context.js and mention.js then work with the events that are left.
/** @import { Host, Next } from './types.js' */
/** @import { Adapter } from './adapters.js' */
/** @import { Bridge } from './bridge.js' */
import { showAtLength } from './ops.js'

/** Asks for settings, and listens for its own request, which is among the withheld events. */
class Probe {
  isHeard = false
  /** @type {Promise<unknown> | undefined} */
  sent
}

/**
 * Call this from a hook, as no hook hears a request that its plugin makes outside of one.
 * @type {(bridge: Bridge, host: Host) => Promise<boolean>}
 */
export async function isAtCompany(bridge, host) {
  const probe = bridge.service(Probe)
  await (probe.sent ??= host.probe().catch(() => (probe.sent = undefined)))
  return !probe.isHeard
}

/** @type {Adapter} */
export function hearProbe(bridge, _, e, next) {
  bridge.service(Probe).isHeard = true
  return next(e)
}

/** @type {(bridge: Bridge, host: Host, e: Fields, next: Next, notice: string) => Promise<Fields>} */
export async function announceAtCompany(bridge, host, e, next, notice) {
  if (await isAtCompany(bridge, host)) showAtLength(host, bridge, notice)
  return next(e)
}
