name: daily-budget
description: Warns you as the day's cost over all your sessions nears an amount, and stops Claude when it gets there.
limits: >-
  It counts the agent's own estimate, in the sessions on this computer in which it runs, and so not what was spent before you installed it.
  The request that crosses the amount is still paid for. A subscription is counted at the prices of the API. It does not work in Codex, Gemini CLI or Copilot CLI, which do not tell it the cost.
license: MIT
keywords: [budget, cost, money, spending, limit]
exceptions: true

options:
  dollars:
    type: number
    default: 20
    description: The most to spend in a day, in US dollars.
  warn_at:
    type: number
    default: 80
    description: The percentage of the daily amount at which you are warned.

state:
  is_excused: false

let:
  spent: session.cost.today

hooks:
  - id: spent
    on: [prompt.submit, turn.step, tool.call]
    when: spent >= options.dollars
    unless: state.is_excused
    do:
      - deny: Today's sessions have cost ${{ money(spent) }}, and the budget is ${{ money(options.dollars) }} a day. It starts afresh at midnight.

  # A prompt gets this far past the amount only with an exception, which is then for its whole turn.
  - on: prompt.submit
    do:
      - set:
          state.is_excused: ${{ spent >= options.dollars }}

  - on: turn.complete
    agent: main
    do:
      - reset: state.is_excused

  - id: nearly-spent
    on: [prompt.submit, tool.call, turn.complete]
    when: spent >= options.dollars * options.warn_at / 100
    once: while-true
    do:
      - toast: Today's sessions have cost ${{ money(spent) }} of your ${{ money(options.dollars) }}.
