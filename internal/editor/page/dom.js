// Draws trees into the page. Text only ever becomes a text node or an attribute, so it cannot run.

/**
 * Props are attributes, except for those that start with on, and these:
 * value and checked set a control; typed does too, but not while the person is in it; css is a style, which the page's policy bars as an attribute.
 * @param {string} tag with its classes, as in div.card.wide
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Tree}
 */
export function h(tag, props, ...children) {
  return { tag, props, children: flatten(children) }
}

/** @type {(child: Child) => (Tree | string)[]} */
const flatten = (child) => (Array.isArray(child) ? child.flatMap(flatten) : child ? [child] : [])

/** @type {(tree: Tree) => string} */
const nameOf = ({ tag }) => tag.replace(/\..*/, '')

/** @type {(tree: Tree | string | undefined) => string} A node is used again for a tree of its kind. */
const kindOf = (tree) => (typeof tree === 'object' ? nameOf(tree) + (tree.props['data-key'] ?? '') : '')

/** @type {WeakMap<Node, Tree>} */
const drawn = new WeakMap()

/**
 * Changes only what differs, so that the focus and the caret stay where they are.
 * @param {Element} parent
 * @param {Child} content
 */
export function draw(parent, content) {
  const children = flatten(content)
  let node = parent.firstChild
  children.forEach((child, i) => {
    // A part that has gone is taken out, and does not push out those after it.
    while (node && parent.childNodes.length > children.length && kindOf(drawn.get(node)) !== kindOf(child)) {
      node.remove()
      node = parent.childNodes[i] ?? null
    }
    if (!node || kindOf(drawn.get(node)) !== kindOf(child)) {
      node = parent.insertBefore(typeof child === 'string' ? new Text() : document.createElement(nameOf(child)), node)
    }
    if (typeof child !== 'string') update(/** @type {HTMLElement} */ (node), child)
    else if (node.textContent !== child) node.textContent = child
    node = node.nextSibling
  })
  while (parent.childNodes.length > children.length) parent.lastChild?.remove()
}

/** @type {(element: HTMLElement, tree: Tree) => void} */
function update(element, tree) {
  const before = drawn.get(element)
  if (before === tree) return
  drawn.set(element, tree)
  if (before?.tag !== tree.tag) element.className = tree.tag.split('.').slice(1).join(' ')
  draw(element, tree.children)
  for (const name of Object.keys({ ...before?.props, ...tree.props })) {
    const value = tree.props[name]
    if (name.startsWith('on') || name === 'checked') Reflect.set(element, name, value ?? null)
    else if (name === 'value' || name === 'typed') setValue(element, String(value ?? ''), name === 'value')
    else if (value === before?.props[name]) continue
    else if (name === 'css') element.style.cssText = String(value ?? '')
    else if (value === undefined || (value === false && !name.startsWith('aria-'))) element.removeAttribute(name)
    else element.setAttribute(name, String(value))
  }
}

/** @type {(element: HTMLElement, value: string, always: boolean) => void} */
function setValue(element, value, always) {
  if (element instanceof HTMLOptionElement) element.value = value
  else if (Reflect.get(element, 'value') !== value && (always || element !== document.activeElement)) {
    Reflect.set(element, 'value', value)
  }
}

/** Gives the control that the person is in the value that it was last drawn with, as after an undo. */
export function resetFocused() {
  const element = document.activeElement
  const typed = element && drawn.get(element)?.props.typed
  if (element instanceof HTMLElement && typeof typed === 'string') setValue(element, typed, true)
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id))

/**
 * Draws, and if that takes away the control that has the focus, gives it to one nearby.
 * @param {Element} parent
 * @param {Child} content
 */
export function drawKeepingFocus(parent, content) {
  const around = []
  for (let element = document.activeElement; element; element = element.parentElement) around.push(element)
  draw(parent, content)
  if (around[0]?.isConnected !== false) return
  const lastIn = (/** @type {Element} */ part) =>
    [...part.querySelectorAll('button')].findLast((control) => control.checkVisibility())
  const nearest = around
    .filter((part) => part.isConnected)
    .map(lastIn)
    .find(Boolean)
  nearest?.focus({ preventScroll: true })
}

/** @type {(label: string, onclick: Handler, style?: string, props?: Props) => Tree} */
export const button = (label, onclick, style = '', props = {}) =>
  h('button' + style, { type: 'button', onclick, ...props }, label)

/** @type {(title: string, text: Child, onclick: Handler, style?: string) => Tree} One large button in a list of choices. */
export const choiceItem = (title, text, onclick, style = '') =>
  h('li', {}, h('button.choice' + style, { type: 'button', onclick }, h('strong', {}, title), text))

/** @type {(choices: Choice[], props: Props) => Tree} */
export function select(choices, props) {
  const options = choices.map(({ value, label }) => h('option', { value }, label))
  return h('select', props, options)
}
