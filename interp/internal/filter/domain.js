import { hostsReached } from '../engine/reach.js'
import { compileDomain, matchNames } from '../names/names.js'
import { compileItems, notFound } from './filter.js'

/** @type {MakeFilter} */
export function domainFilter(texts) {
  const patterns = compileItems(texts, 'domain', compileDomain)
  const isNamed = (/** @type {string} */ host) => matchNames(patterns, host)
  return {
    rulesOut: (run, { mod }) => !hostsReached(mod, run).some(isNamed) && !notFound(run),
    covers: (run, { mod }) => hostsReached(mod, run).every(isNamed),
  }
}
