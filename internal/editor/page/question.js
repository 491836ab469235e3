import { button, byId, draw, h } from './dom.js'

/**
 * Asks in a dialog, and gives the answer's label. The first answer is the safe one, and that of Escape.
 * @param {string} title
 * @param {Child} text
 * @param {[string, ...string[]]} answers
 * @returns {Promise<string>}
 */
export function ask(title, text, answers) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('question'))
  const buttons = answers.map((answer, i) =>
    button(answer, () => dialog.close(answer), i === answers.length - 1 ? '.primary' : ''),
  )
  draw(dialog, null)
  draw(dialog, [h('h2', { id: 'question-title' }, title), h('div', {}, text), h('div.answers', {}, buttons)])
  dialog.returnValue = ''
  dialog.onkeydown = (event) => {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return
    event.preventDefault()
    dialog.close(answers.at(-1))
  }
  dialog.showModal()
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || answers[0])))
}

/** @type {(title: string, text: Child, yes: string) => Promise<boolean>} Asks a question whose other answer is Cancel. */
export const agrees = async (title, text, yes) => (await ask(title, text, ['Cancel', yes])) === yes
