import { among, toLower, trimEnd, trimSpace, trimStart, unescapePath, withoutPrefix } from '../js/lib/strings.js'
import { fitsWildcard, wildcardTokens } from '../js/lib/wildcard.js'
import { messages } from '../js/tables.js'

/** @typedef {{ excludes: boolean, choices: import('../js/lib/wildcard.js').Token[][] }} NamePattern */

const SCHEME = /^(?:[a-z][a-z\d+.-]*:[/\\]+|https?:)/i
const PORT = /:(?:\d+|\$\w+)$/

/**
 * The last pattern that matches decides. A list that starts by excluding starts from every name.
 * @type {(patterns: NamePattern[], name: string) => boolean}
 */
export function matchNames(patterns, name) {
  const decisive = patterns.findLast(({ choices }) => choices.some((tokens) => fitsWildcard(tokens, name)))
  return decisive ? !decisive.excludes : (patterns[0]?.excludes ?? false)
}

/** @type {(text: string, globs: string[]) => NamePattern} */
const namePattern = (text, globs) => ({
  excludes: trimSpace(text)[0] === '!',
  choices: globs.map((glob) => wildcardTokens(glob)),
})

/** @type {(text: string) => string} */
const withoutNot = (text) => trimSpace(withoutPrefix(trimSpace(text), '!'))

/** @type {(text: string) => NamePattern} */
export function compileBranch(text) {
  const name = withoutPrefix(withoutNot(text), 'refs/heads/')
  if (name === '') throw new Error(messages.NoBranch)
  if (/[ \t\n,]/.test(name)) throw new Error(messages.SpaceInBranch)
  if (/[\^~:\\[]|\$$/.test(name)) throw new Error(messages.BranchIsRegexp)
  if (name.startsWith('origin/')) throw new Error(messages.BranchWithRemote)
  return namePattern(text, name.split('|'))
}

/** @type {(text: string) => NamePattern} */
export function compileDomain(text) {
  const name = trimEnd(trimStart(toLower(withoutNot(text)).replace(SCHEME, ''), among('./[]')), among('./[]'))
  if (/^(?:[a-z\d_*-]+(?:\.[a-z\d_*-]+)*|[\da-f:]+::[\da-f:]*|::[\da-f]*)$/.test(name))
    return namePattern(text, [name, `*.${name}`])
  if (name.includes('/')) throw new Error(messages.SiteWithPath)
  if (PORT.test(name)) throw new Error(messages.SiteWithPort)
  if (/[^\0-~]/.test(name)) throw new Error(messages.SiteNotASCII)
  throw new Error(messages.NoSite)
}

/**
 * Gives the host of an address, which may lack its scheme. There are two where programs disagree on a backslash.
 * @type {(address: string) => string[]}
 */
export function hostsOf(address) {
  const rest = address.replace(/[\t\n\r]/g, '').replace(SCHEME, '')
  const hosts = [/^[^/?#\\]*/, /^[^/?#]*/].map((authority) => {
    const whole = authority.exec(rest)?.[0] ?? ''
    const host = unescapePath(whole.slice(whole.lastIndexOf('@') + 1).replace(PORT, ''))
    return toLower(trimEnd(trimEnd(trimStart(host, among('[]')), among('[]')), among('.:')))
  })
  return [...new Set(hosts)]
}
