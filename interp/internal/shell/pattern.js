import { cleaned } from '../js/lib/path.js'
import { cut, isSpace, toLower, trimSpace, withoutSuffix } from '../js/lib/strings.js'
import { fitsWildcard, shellClass, wildcardTokens } from '../js/lib/wildcard.js'
import { limits, messages } from '../js/tables.js'
import { hasWildcard } from './args.js'
import { shown, withFolder } from './command.js'
import { ASSIGNMENT } from './variables.js'
import { unescaped } from './word.js'

/** @type {(text: string) => Pattern} */
export function compilePattern(text) {
  const [first = [], ...others] = splitPattern(text)
  return others.reduce((from, words) => ({ ...readStage(words), from }), readStage(first))
}

/**
 * Reads an item of except, which is flags and words, a NAME=value or a whole pattern.
 * @type {(text: string) => Pattern[]}
 */
export function compileException(text) {
  const words = { ...compilePattern(`* ${text}`), isAnywhere: true }
  for (const whole of text[0] === '-' ? [] : [text, `${text} *`]) {
    try {
      const p = compilePattern(whole)
      // A program goes by the last part of its path, so dist/* would stand for any.
      if (!p.variants.some((variant) => variant.words[0]?.endsWith('/*'))) return [words, p]
    } catch {
      // It may be one with a program added.
    }
  }
  return [words]
}

/** @type {(words: string[][]) => Pattern} */
function readStage(words) {
  /** @type {Pattern} */
  const p = { env: [], variants: [], globs: new Map() }
  for (let name; (name = ASSIGNMENT.exec(words[0]?.[0] ?? '')?.[0]);) {
    const choices = (words.shift() ?? []).map((choice) => (ASSIGNMENT.test(choice) ? choice : name + choice))
    for (const choice of choices) addGlobs(p, choice, false)
    p.env.push(choices)
  }
  if (words.length === 0) throw new Error(messages.NoProgram)
  let variants = [/** @type {string[]} */ ([])]
  for (const [i, choices] of words.entries()) {
    if (variants.length * choices.length > limits.MaxVariants) throw new Error(messages.TooManyVariants(limits.MaxVariants))
    for (const choice of choices) addGlobs(p, choice, i === 0)
    variants = choices.flatMap((choice) => variants.map((variant) => [...variant, choice]))
  }
  return { ...p, variants: variants.map((variant) => ({ words: variant })) }
}

/** @type {(p: Pattern, word: string, isProgram: boolean) => void} */
function addGlobs(p, word, isProgram) {
  if (isProgram && (word === '' || word[0] === '-' || ASSIGNMENT.test(word))) throw new Error(messages.NoProgramFirst)
  if (!hasWildcard(word)) return
  const globs = isProgram ? [programGlob(word)] : [word, cleanWord(word)]
  if (word[0] === '-') {
    // A flag's value is matched by itself too, wherever in the word it starts.
    const [name, value = ''] = cut(word, '=')
    globs.push(value, name)
    for (let i = 2; i < word.length && word[1] !== '-'; i++) globs.push(word.slice(i))
  }
  for (const glob of new Set([...globs, ...globs.map(toLower)])) {
    try {
      p.globs.set(glob, wildcardTokens(glob, shellClass))
    } catch {
      if (glob === globs[0]) throw new Error(messages.BadWildcard(word))
    }
  }
}

/** @type {(word: string) => string} */
export const programGlob = (word) => withoutSuffix(toLower(word.slice(word.lastIndexOf('/') + 1)), '.exe')

/**
 * Gives the choices for each word of each stage, as globs in which what was quoted is escaped.
 * @type {(text: string) => string[][][]}
 */
function splitPattern(text) {
  const stages = [/** @type {string[][]} */ ([])]
  /** @type {string[]} */
  let choices = []
  let word = ''
  let bare = ''
  let quote = ''
  let mistake = ''
  const endWord = () => {
    if (bare === '|') stages.push([])
    else if (/[;&<>]|^\||\|$|\|\|/.test(bare)) mistake = messages.SeveralCommands
    else if (/\\[sbdwSBDW](?:[+*]|$)|\\b\w+\\b|^[\^(]|\w\$$|\w\.[*+]\w|\)$/.test(bare)) mistake = messages.PatternIsRegexp
    else if (bare) stages.at(-1)?.push([...choices, word])
    choices = []
    word = bare = ''
  }
  for (const char of trimSpace(text)) {
    if (quote) {
      if (char === quote) quote = ''
      else word += char.replace(/[*?[\\]/, '\\$&')
    } else if (char === '"' || char === "'") {
      quote = char
      bare += '"'
    } else if (char === '\n') {
      throw new Error(messages.SeveralLines)
    } else if (isSpace(char)) {
      endWord()
    } else {
      if (char === '|') choices.push(word)
      word = char === '|' ? '' : word + (char === '\\' ? '\\\\' : char)
      bare += char
    }
  }
  endWord()
  if (quote || mistake) throw new Error(quote ? messages.UnclosedPatternQuote : mistake)
  return stages
}

/** @type {(p: Pattern, glob: string, text: string) => boolean} */
export function fits(p, glob, text) {
  const tokens = p.globs.get(glob)
  return tokens ? fitsWildcard(tokens, shown(text)) : unescaped(glob) === shown(text)
}

/**
 * Matches in any letter case, as the name of a git setting does.
 * @type {(p: Pattern, glob: string, text: string) => boolean}
 */
export const fitsAnyCase = (p, glob, text) => fits(p, toLower(glob), toLower(text))

/**
 * Matches a word that may be a path, in any of its spellings.
 * @type {(p: Pattern, glob: string, text: string) => boolean}
 */
export const fitsWord = (p, glob, text) => fits(p, glob, text) || fits(p, cleanWord(glob), cleanWord(text))

/** @type {(word: string) => string} */
function cleanWord(word) {
  if (!/[/$]/.test(word)) return word
  word = withFolder(shown(word).replace('${HOME}', '$HOME'))
  return word.startsWith('~/..') ? word : cleaned(word)
}
