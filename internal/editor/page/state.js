// All that the page knows, and the queue through which it changes.

export const state = {
  /** @type {Welcome | null} */
  welcome: null,
  /** @type {Draft | null} There is none in the gallery. */
  draft: null,
  /** The text as it was opened or last saved. */
  savedText: '',
  /** @type {Checked | null} */
  checked: null,
  /** @type {Form | null} The last one that there was. */
  form: null,
  /** @type {string[]} */
  undo: [],
  /** @type {string[]} */
  redo: [],
  /** @type {Set<string>} The conditions that stay typed, though they could be picked. */
  typed: new Set(),
  /** @type {Set<string>} The fields whose help is shown. */
  explained: new Set(),
  /** @type {Move[]} */
  moves: [],
  /** @type {Session | null} */
  session: null,
  /** What the focused field shows has not gone into the text. */
  isRefused: false,
  tab: 'source',
  notice: { text: '', isBad: false },
  /** A selector for what gets the focus, once it is there. */
  focus: '',
}

export const changes = new EventTarget()

export function redraw() {
  changes.dispatchEvent(new Event('change'))
}

/** @type {(text: string, isBad?: boolean) => void} */
export function tell(text, isBad = false) {
  state.notice = { text, isBad }
}

/** @type {(text: string) => string} */
export const sentence = (text) =>
  text.replace(/^(?!modctl)[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.?!]$/, '$&.')

/** @type {{key: string, work: () => Promise<void>}[]} The first is under way. */
const queue = []

export const isBusy = () => queue.length > 0

/**
 * Does work after all that came before, as each edit needs the text that the last has given.
 * @param {() => Promise<void>} work
 * @param {string} key Work with a key takes the place of the last that waits, if that has the same.
 */
export function inTurn(work, key = '') {
  if (key && queue.length > 1 && queue.at(-1)?.key === key) queue.pop()
  if (queue.push({ key, work }) === 1) void drain()
  redraw()
}

async function drain() {
  for (let next = queue[0]; next; queue.shift(), next = queue[0]) {
    await next.work().catch((/** @type {Error} */ error) => tell(sentence(error.message), true))
  }
  redraw()
}

/** @type {(path: Path) => string} It is safe in an id and in a selector. */
export const idOf = (path) =>
  ['at', ...path].map((part) => String(part).replace(/[^a-z\d]/gi, (c) => `_${c.charCodeAt(0)}_`)).join('-')
