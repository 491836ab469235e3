/** @import { Drawing, Host, Next } from './types.js' */
/** @import { Bridge } from './bridge.js' */

/**
 * When Claude Code would ask anyway, its dialog leaves a hook's reason out, so that is drawn above it.
 * @type {(bridge: Bridge, host: Host, e: Drawing, next: Next) => Promise<Fields>}
 */
export async function drawReason(bridge, host, e, next) {
  const ask = bridge.calls.get(e.props.tool_use_id)?.unshown
  if (!ask) return next(e)
  // There, the place has only the lines that the transcript leaves free, which are soon none.
  if (e.viewport?.isFullscreen && !ask.isLogged) host.log(ask.reason)
  ask.isLogged = true
  const { Box, Text } = host.elements(e)
  return h(Box, { flexDirection: 'column' }, h(Text, { color: 'warning' }, ask.reason), await next(e))
}
