name: budget-band
description: Shows what the session has cost against a budget, above the prompt.
license: MIT

options:
  budget:
    type: number
    default: 10
    description: In US dollars, for one session.

let:
  spent: session.usage.cost.usd ?? 0
  percent: spent * 100 / options.budget
  colors: {0: green, 70: yellow, 90: red}

views:
  budget:
    in: band
    when: options.budget > 0
    show:
      - text: Budget ${{ bar(percent, 20) }} ${{ money(spent) }} of ${{ money(options.budget) }} (${{ floor(percent) }}%)
        color: ${{ scale(percent, colors) }}
        wrap: false
