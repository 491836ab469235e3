import { cut } from '../js/lib/strings.js'
import { SHELL_URL } from '../js/tables.js'
import { operandsOf, valuesOf } from './args.js'
import { ownArgs, shown, UNKNOWABLE } from './command.js'
import { isFilledIn, namedBy } from './files.js'
import { inherits } from './table.js'

/**
 * Reports whether curl would take text for an address without a scheme.
 * @type {(text: string) => boolean}
 */
function isBareURL(text) {
  const isHost = (/** @type {string} */ rest) => {
    const host = /^(?:\[[\da-f:]+\]|[^/:?# \t\n\f\r]+)(?=[:/?#]|$)/i.exec(rest)?.[0] ?? ''
    return /^(?:localhost|\[[\da-f:]+\])$/i.test(host) || host.slice(1, -1).includes('.')
  }
  return text[0] === UNKNOWABLE || isHost(text) || isHost(text.replace(/^[^/@]*@/, ''))
}

/**
 * Reports whether text is the user@host:path of git and scp.
 * @type {(text: string) => boolean}
 */
function isRemotePath(text) {
  const host = /^(?:[\w.-]+@)?([\w.-]+):/.exec(text)?.[1] ?? ''
  return host.includes('.') && !host.split('.').includes('')
}

/**
 * Lists the addresses that the line gives to programs. Some have no scheme.
 * @type {(line: Line) => string[]}
 */
export function urlsOfLine(line) {
  const urls = line.commands.flatMap((c) => {
    const a = ownArgs(c)
    const { fetches, connects } = a.leaf.traits
    const isRemote = inherits(a.leaf, 'urls')
    const operands = operandsOf(a.words)
    const given = [...valuesOf(a, 'url'), ...operands].flatMap((text) => {
      if ((fetches && isBareURL(text)) || ((fetches || isRemote) && SHELL_URL.test(text))) return [text]
      return isRemote && isRemotePath(text) ? [cut(text, ':')[0]] : []
    })
    const named = namedBy(c).named.map((file) => file.path)
    return [...named.filter((path) => SHELL_URL.test(path)), ...operands.slice(0, connects ? 1 : 0), ...given]
  })
  return urls.map(shown).filter((url) => !isFilledIn(line, url))
}
