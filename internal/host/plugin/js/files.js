/** @import { AsyncOp, Host, Op } from './types.js' */
import { describe, ignore } from './errors.js'
import { onWindows } from './session.js'

const MISSING = /\b(ENOENT|ENOTDIR|EISDIR|ELOOP|ENAMETOOLONG)\b/
const APPEND_ATTEMPTS = 100

/** @param {unknown} error */
function nullIfMissing(error) {
  if (MISSING.test(describe(error))) return null
  throw error
}

/**
 * What may not be looked at counts as not there.
 * @type {(args: Fields, host: Host) => Promise<FileInfo | null>}
 */
export const statOp = ({ path }, host) => host.stat(path).catch(() => null)

/** @type {Op} */
export const listOp = ({ path }, host) => host.list(path)

/** @type {Op} */
export const readFileOp = ({ path }, host) => host.readFile(path, 'text').catch(nullIfMissing)

/** @type {Promise<unknown>} */
let lastWrite = Promise.resolve()

/**
 * It writes in order, and detached, so that an interrupt leaves no file half written.
 * @type {Op}
 */
export function writeFileOp({ path, text, append }, host, bridge) {
  const previous = lastWrite
  const write = bridge.detach(async () => {
    await previous
    await (append ? appendTo(host, path, text) : host.write(path, text))
  })
  lastWrite = write.catch(ignore)
  return write
}

/**
 * Claude Code cannot append, so the file is written again, unless someone else has written it meanwhile.
 *
 * @param {Host} host
 * @param {string} path
 * @param {string} text
 */
async function appendTo(host, path, text) {
  for (let attempt = 0; attempt < APPEND_ATTEMPTS; attempt++) {
    const info = await host.stat(path).catch(nullIfMissing)
    // A conditional write follows no link.
    const target = info?.realPath ?? path
    const version = info?.isLink ? (await host.stat(target)).version : info?.version
    // As bytes, so that text in another encoding stays as it is.
    const old = info ? Uint8Array.fromBase64(Object(await host.readFile(target, 'bytes')).base64) : []
    const added = new TextEncoder().encode(text)
    const whole = new Uint8Array(old.length + added.length)
    whole.set(old)
    whole.set(added, old.length)
    if ((await host.write(target, { base64: whole.toBase64() }, { ifVersion: version ?? 0 }))?.isSet) return
  }
  throw new Error('other programs kept changing it')
}

/** @type {AsyncOp} */
export const whichOp = async ({ name }, host) => (await findOnPath(host, name)) ?? null

/** @type {(host: Host, name: string) => Promise<string | undefined>} */
export async function findOnPath(host, name) {
  const folders = ((await host.env.PATH?.()) ?? '').split(onWindows(host) ? ';' : ':').filter(Boolean)
  const endings =
    onWindows(host) && !/\.(?:exe|com|cmd|bat)$/i.test(name)
      ? ((await host.env.PATHEXT?.()) ?? '.exe;.cmd').toLowerCase().split(';')
      : ['']
  const places = /[\\/]/.test(name) ? [name] : folders.map((folder) => `${folder}/${name}`)
  const paths = places.flatMap((place) => endings.map((ending) => place + ending))
  const found = await Promise.all(paths.map((path) => statOp({ path }, host)))
  return paths.find((_, i) => found[i]?.kind === 'file')
}

/**
 * Removes the old files in a folder whose names have an ending.
 * @type {(host: Host, folder: string, days: number, ending: string) => Promise<void>}
 */
export async function removeOlderThan(host, folder, days, ending) {
  const oldest = Date.now() - days * 86_400_000
  for (const { name, mtimeMs } of await host.list(folder))
    if (name.endsWith(ending) && mtimeMs > 0 && mtimeMs < oldest) await host.remove(`${folder}/${name}`).catch(ignore)
}
