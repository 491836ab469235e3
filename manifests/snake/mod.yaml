name: snake
description: A game for while Claude works. Type /snake, and steer with the arrow keys.
license: MIT

state:
  # The squares of the snake, with its head last.
  snake: [{x: 2, y: 5}]
  food: {x: 6, y: 5}
  # It stands still until a key is pressed.
  heading: {x: 0, y: 0}
  isOver: false

saved:
  best: 0

let:
  head: last(state.snake)
  ahead: "{x: head.x + state.heading.x, y: head.y + state.heading.y}"
  isInside: ahead.x in 0..19 and ahead.y in 0..9
  score: len(state.snake) - 1

commands:
  snake:
    description: Play snake
    immediate: true
    do:
      - toggle: game

hooks:
  - id: move
    every: 150ms
    when: isOpen("game") and ahead != head and not state.isOver
    do:
      - when: isInside and ahead not in state.snake
        do: advance
        else:
          - set:
              state.isOver: true
              saved.best: ${{ max(saved.best, score) }}

steps:
  advance:
    - add:
        to: state.snake
        value: ${{ ahead }}
    - when: head == state.food
      set:
        state.food: {x: "${{ random(20) }}", y: "${{ random(10) }}"}
      else:
        set:
          state.snake: ${{ state.snake[1:] }}

views:
  game:
    title: Snake
    keys:
      left: {set: {state.heading: {x: -1, y: 0}}}
      right: {set: {state.heading: {x: 1, y: 0}}}
      up: {set: {state.heading: {x: 0, y: -1}}}
      down: {set: {state.heading: {x: 0, y: 1}}}
      space: {reset: [state.snake, state.food, state.heading, state.isOver]}
    on_close:
      - reset: state.heading
    show:
      - text: Score ${{ score }}, best ${{ saved.best }}. Arrows steer, and space starts again.
      - border: true
        width: 44
        column:
          - grid:
              columns: 20
              rows: 10
              cells:
                - x: ${{ state.food.x }}
                  y: ${{ state.food.y }}
                  color: red
                - for: square in state.snake
                  x: ${{ square.x }}
                  y: ${{ square.y }}
                  color: green
      - when: state.isOver
        text: Game over.
        color: red
