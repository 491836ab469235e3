import { withoutSuffix } from '../js/lib/strings.js'
import { NARROWING_TEST } from '../js/tables.js'
import { orElse, pastFlags } from './output.js'

/**
 * Gives wildcards for the files that find would list.
 * @type {(args: string[]) => string[]}
 */
export function foundBy(args) {
  args = pastFlags(args, /^-[HLPEXdsxf]+$/)
  const end = [...args, '-'].findIndex((arg) => arg[0] === '-' || arg === '(' || arg === '!')
  const tests = args.slice(end)
  /** @type {string[]} */
  const names = []
  let below = '/**/'
  let kind = ''
  let isNarrowed = false
  for (const [i, test] of tests.entries()) {
    const value = tests[i + 1] ?? ''
    isNarrowed ||= value !== '.*' && NARROWING_TEST.test(`${test} ${value}`)
    if (test === '-empty') return []
    if (test === '-type') kind = value
    if (test === '-maxdepth' && value === '1') below = '/'
    const isWanted = tests[i - 1] !== '!' && tests[i - 1] !== '-not' && (tests[i + 2] !== '-prune' || tests[i + 3] !== '-o')
    if (/^-i?(?:name|path)$/.test(test) && isWanted) names.push(value.replace(/^(?:\.\/)?(?:\*\/)?/, ''))
  }
  // Only * counts as emptying a folder, and a search for all folders finds the one that it starts from.
  const unnamed = isNarrowed || (kind === 'f' && below === '/') ? '?*' : kind === 'd' && !tests.includes('-mindepth') ? '' : '*'
  return orElse(args.slice(0, Math.min(end, 32)), '.').flatMap((root) =>
    orElse(names.slice(0, 32), unnamed).map((name) => withoutSuffix(root + below + name, below)),
  )
}
