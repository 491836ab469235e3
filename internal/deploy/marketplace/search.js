const search = /** @type {HTMLInputElement} */ (document.querySelector('input'))
const count = /** @type {HTMLElement} */ (document.querySelector('output'))
const cards = [...document.querySelectorAll('article')]

search.hidden = false
search.addEventListener('input', () => {
  const words = search.value.toLowerCase().split(/\s+/)
  for (const card of cards) {
    const text = `${card.textContent} ${card.dataset.keywords}`.toLowerCase()
    card.hidden = !words.every((word) => text.includes(word))
  }
  const shown = cards.filter((card) => !card.hidden).length
  count.textContent = search.value ? `${shown} of ${cards.length}` : ''
})
