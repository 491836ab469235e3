// What a plugin does in another way on Windows.
/** @import { AsyncOp, Host, Launch } from './types.js' */
import { messages } from '../../../../interp/internal/js/tables.js'
import { findOnPath } from './files.js'
import { onWindows } from './session.js'

/**
 * Finds the program by its ending, as with npm's prettier.cmd. cmd gets its line in a variable, where nothing is filled in again.
 * @type {(host: Host, launch: Launch, powerShell?: string) => Promise<Launch>}
 */
export async function launchOnWindows(host, launch, powerShell) {
  const [name = '', ...args] = powerShell
    ? [(await findOnPath(host, 'pwsh')) ?? 'powershell', '-NoProfile', '-NonInteractive', '-Command', powerShell]
    : launch.argv
  const isRelative = /[\\/]/.test(name) && !/^(?:[a-z]:|[\\/])/i.test(name)
  const program =
    (await findOnPath(host, isRelative && launch.cwd ? `${launch.cwd}/${name}` : name))?.replaceAll('/', '\\') ?? name
  if (!/\.(?:cmd|bat)$/i.test(program)) return { ...launch, argv: [program, ...args] }
  if (args.some((arg) => /["\r\n]/.test(arg))) throw new Error(messages.NotForBatchFile)
  const line = [program, ...args].map((word) => `"${word.replace(/\\+$/, '$&$&')}"`).join(' ')
  return { ...launch, argv: ['cmd', '/d', '/v:off', '/c', '%MODCTL_LINE%'], env: { ...launch.env, MODCTL_LINE: line } }
}

const SHOW_NOTICE = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing; $icon = New-Object System.Windows.Forms.NotifyIcon
$icon.Icon = [System.Drawing.SystemIcons]::Information; $icon.Visible = $true
$icon.ShowBalloonTip(5000, 'Claude Code', $env:MODCTL_NOTICE, 'None'); Start-Sleep 6; $icon.Dispose()`

/**
 * Claude Code knows no way to a notice in the terminals of Windows.
 * @type {AsyncOp}
 */
export async function notifyOp({ text }, host) {
  const { reason } = await host.notify(text)
  if (reason !== 'no-channel' || !onWindows(host)) return
  await host.run({ argv: ['powershell', '-NoProfile', '-NonInteractive', '-Command', SHOW_NOTICE], env: { MODCTL_NOTICE: text } })
}
