/** @import { Host } from './types.js' */
import { describe } from './pipe.js'

const MISSING = /\b(ENOENT|ENOTDIR|EISDIR|ELOOP|ENAMETOOLONG)\b/
const APPEND_ATTEMPTS = 100

/** @param {unknown} error */
function nullIfMissing(error) {
  if (MISSING.test(describe(error))) return null
  throw error
}

/**
 * @param {Host} host
 * @param {string} path
 */
export function stat(host, path) {
  // What may not be looked at counts as not there.
  return host.stat(path).catch(() => null)
}

/**
 * @param {Host} host
 * @param {string} path
 */
export function readText(host, path) {
  return host.readFile(path, 'text').catch(nullIfMissing)
}

/**
 * Claude Code cannot append, so the file is written again, unless someone else has written it meanwhile.
 *
 * @param {Host} host
 * @param {string} path
 * @param {string} text
 */
export async function append(host, path, text) {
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

/**
 * @param {Host} host
 * @param {string} name
 * @param {boolean} onWindows
 */
export async function which(host, name, onWindows) {
  const folders = ((await host.env.PATH?.()) ?? '').split(onWindows ? ';' : ':').filter(Boolean)
  const endings = onWindows ? ((await host.env.PATHEXT?.()) ?? '.EXE;.CMD').split(';') : ['']
  const places = /[\\/]/.test(name) ? [name] : folders.map((folder) => `${folder}/${name}`)
  const paths = places.flatMap((place) => endings.map((ending) => place + ending))
  const found = await Promise.all(paths.map((path) => stat(host, path)))
  return paths.find((_, i) => found[i]?.kind === 'file') ?? null
}
