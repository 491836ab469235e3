name: slow-tools
description: Puts a badge on each tool call that took long, not counting the wait for your approval.
license: MIT

options:
  seconds:
    type: number
    default: 5
    description: A call that takes this long gets a badge. At four times as long, it is red.

state:
  slow: []

hooks:
  - id: time
    on: tool.call
    after:
      - when: result.durationMs >= options.seconds * 1000
        add:
          to: state.slow
          value:
            id: ${{ e.tool_use_id }}
            took: ${{ result.durationMs }}
          keep: 500

let:
  took: find(state.slow, .id == e.tool_use_id).took

views:
  badge:
    in: tool-call
    when: took != nil
    show:
      - original: true
      - text: "  ⏱ took ${{ elapsed(took) }}"
        color: "${{ took >= options.seconds * 4000 ? 'red' : 'yellow' }}"
