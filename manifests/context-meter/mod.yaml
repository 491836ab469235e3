name: context-meter
description: Shows how full the context is, in the status line. Type /ctx to see what fills it.
license: MIT

options:
  marker:
    description: A file name. When set, the meter is on only where that file is in the working folder or above it.
  tracker:
    type: command
    description: A task tracker's program, to add the current task's tokens to /ctx.

state:
  active: false
  context: {} # Its window, and the tokens in use.
  warned: 0 # The level that the last toast was about.
  subagents: [] # The latest 20, oldest first.

chat:
  history: [] # The tokens at the end of each turn.
  rising: [] # The end of the history, back to where it last shrank.
  task: nil

hooks:
  # The other rules only take notes. Being first, this one comes last, and shows what they have noted.
  - id: show
    on: [session.start, session.measure, turn.step, turn.complete, session.end]
    agent: any
    after:
      - when: state.active
        do: show-status

  - id: start
    on: session.start
    do:
      - set:
          state.active: ${{ options.marker == "" or findUp(options.marker) != nil }}
      - when: state.active
        do:
          - set: {state.context: "${{ session.usage.context }}"}
          - do: ask-tracker

  - id: measure
    on: session.measure
    when: state.active
    do:
      - set: {state.context: "${{ e.context }}"}

  - id: main-request
    on: turn.step
    agent: main
    when: state.active
    after:
      - when: result.usage != nil
        set: {state.context.tokens: "${{ tokensSent }}"}

  - id: main-turn
    on: turn.complete
    when: tokens != nil
    do:
      - when: tokens < last(chat.history)
        reset: chat.rising
      - add: {to: chat.rising, value: "${{ tokens }}", keep: 6}
      - add: {to: chat.history, value: "${{ tokens }}", keep: 60}

  - id: subagent-request
    on: turn.step
    agent: sub
    when: state.active
    do:
      - unless: isKnown
        add:
          to: state.subagents
          value: {id: "${{ e.agentId }}", type: "${{ kind }}", description: "${{ about.description }}", requests: 0, tokens: 0, peak: 0}
          keep: 20
      - set:
          state.subagents[this].running: true
      - do: show-status
    after:
      - when: result.usage != nil and isKnown
        set:
          state.subagents[this].requests: ${{ state.subagents[this].requests + 1 }}
          state.subagents[this].tokens: ${{ tokensSent }}
          state.subagents[this].peak: ${{ max(state.subagents[this].peak, tokensSent) }}

  - id: subagent-turn
    on: turn.complete
    agent: sub
    when: isKnown
    do:
      - set:
          state.subagents[this].running: false

  - id: new-conversation
    on: session.end
    when: state.active and e.reason in ["clear", "resume"]
    do:
      - reset: [state.context.tokens, state.subagents]

commands:
  ctx:
    description: Show what fills the context
    when: state.active
    immediate: true
    do:
      - open: context
      - do: ask-tracker

views:
  context:
    title: Context
    show:
      - gap: 1
        column:
          - when: tokens != nil
            column:
              - text: ${{ percent }}% full  ${{ compact(tokens) }} of ${{ compact(window) }} tokens  ${{ session.model }}
                color: ${{ scale(percent, colors) }}
                bold: true
              - row:
                  - for: i, n in cells(map(categories, .tokens), session.breakdown.maxTokens, min(view.width, 60))
                    when: n > 0
                    text: ${{ repeat(shade(categories[i]), n) }}
                    color: ${{ categories[i].color }}
              - table:
                  for: category in categories
                  columns:
                    What fills it: {text: "${{ shade(category) }} ${{ category.name }}", color: "${{ category.color }}"}
                    Tokens: ${{ compact(category.tokens) }}
              - when: compactsAt != nil
                text: Auto-compact at ${{ compact(compactsAt) }}.
            else:
              - text: No response yet, so there is nothing to measure.
          - when: len(chat.history) >= 2
            column:
              - chart: {values: "${{ chat.history }}", max: "${{ window }}", height: 1}
                color: ${{ scale(percent, colors) }}
              - when: tokens >= compactsAt
                text: Auto-compact is due.
              - when: tokens < compactsAt and growth <= 0
                text: The context is not growing.
              - when: tokens < compactsAt and growth > 0
                text: About ${{ plural(turnsLeft, "turn") }} until auto-compact, at ${{ compact(growth) }} a turn.
          - table:
              for: use in take(largestFirst, 5)
              columns:
                Largest tool results: ${{ use.tool }} ${{ subjectOf(use.input) }}
                Tokens: ${{ compact(sizeOf(use)) }}
          - when: any(toolUses, .tool == "Read" and sizeOf(#) > 5000)
            text: A read passed 5k tokens. Ask for a range of lines, or for a subagent.
          - table:
              for: agent in newest
              columns:
                Subagents: "${{ agent.running ? '●' : '○' }} ${{ agent.type }}"
                Task: ${{ agent.description }}
                Context: {text: "${{ gauge(agent) }}", color: "${{ scale(fullness(agent), colors) }}"}
                Requests: ${{ agent.requests }}
                Peak: ${{ compact(agent.peak) }}
          - when: chat.task != nil
            column:
              - text: "Task ${{ chat.task.id }}, ${{ chat.task.title }}: ${{ compact(taskTotal) }} tokens"
                bold: true
              - table:
                  for: role in take(sortBy(chat.task.roles, .tokens, "desc"), 4)
                  columns:
                    Role: ${{ role.name }}
                    Share: ${{ bar(share(role.tokens, taskTotal), 20) }} ${{ share(role.tokens, taskTotal) }}%

steps:
  show-status:
    - when: level > state.warned
      toast: {text: "The context is ${{ percent }}% full. /compact makes room.", duration: 8s}
    - set: {state.warned: "${{ level }}"}
    - status: ctx ${{ bar(percent, 10) }} ${{ inUse }}/${{ compact(window) }}${{ change }}${{ agentGauges }}

  # After a failed read, the figures stay as they were.
  ask-tracker:
    - when: len(options.tracker) > 0
      background: true
      optional: true
      do:
        - spawn: ${{ options.tracker }} task list --mine --json --session ${{ session.id }}
          as: tasks
        - when: tasks.ok and type(answerOf(tasks)) == "array"
          do:
            - when: task != nil
              do: ask-for-usage
              else: {reset: chat.task}

  ask-for-usage:
    - spawn: ${{ options.tracker }} usage ${{ task.id }} --json
      as: usage
    - when: usage.ok and type(answerOf(usage).tasks) == "array"
      do:
        - for: role, buckets in groupBy(find(answerOf(usage).tasks, .id == task.id).buckets, .role)
          add: {to: roles, value: {name: "${{ role }}", tokens: "${{ sum(buckets, sum(values(.tokens))) }}"}}
        - set:
            chat.task: {id: "${{ task.id }}", title: "${{ task.title }}", roles: "${{ roles }}"}

let:
  colors: {0: green, 70: yellow, 85: red}
  tokens: state.context.tokens
  window: state.context.window
  share(part, whole): round(part * 100 / max(whole, 1))
  percent: share(tokens ?? 0, window)
  level: 'scale(percent, {0: 0, 70: 1, 85: 2})'
  inUse: 'tokens == nil ? "–" : string(percent) + "% · " + compact(tokens)'
  tokensSent: result.usage.input_tokens + (result.usage.cache_read_input_tokens ?? 0) + (result.usage.cache_creation_input_tokens ?? 0)

  # Growth.
  move: "tokens == nil or len(chat.history) < 2 ? 0 : chat.history[-1] - chat.history[-2]"
  change: 'move == 0 ? "" : (move > 0 ? " +" : " ") + compact(move)'
  growth: (last(chat.rising) - first(chat.rising)) / max(len(chat.rising) - 1, 1)
  turnsLeft: ceil((compactsAt - tokens) / growth)
  compactsAt: "session.breakdown.isAutoCompactEnabled ? session.breakdown.autoCompactThreshold : nil"

  # What fills the context.
  categories: filter(session.breakdown.categories, .kind != "deferred" and .tokens > 0)
  shade(category): '{used: "█", buffer: "▒"}[category.kind] ?? "░"'
  toolUses: flatten(map(session.messages, .toolUses))
  sizeOf(use): ceil(len(use.text) / 4)
  largestFirst: sortBy(filter(toolUses, sizeOf(#) > 0), sizeOf(#), "desc")
  fileOf(input): input.file_path ?? input.notebook_path
  subjectOf(input): "fileOf(input) != nil ? relative(fileOf(input)) : input.command[:48] ?? input.pattern ?? input.url ?? input.description"

  # Subagents. "this" is the place in the list of the one that an event comes from.
  this: findIndex(state.subagents, .id == e.agentId)
  isKnown: any(state.subagents, .id == e.agentId)
  about: find(session.agents, .id == e.agentId)
  kind: capture(about.type, "[^:]+$") ?? "agent"
  newest: reverse(state.subagents)
  running: sortBy(filter(newest, .running), fullness(#), "desc")
  fullness(agent): share(agent.tokens, max(window, agent.peak))
  gauge(agent): ${{ bar(fullness(agent), 5) }} ${{ fullness(agent) }}%
  more: 'len(running) > 3 ? " +" + string(len(running) - 3) : ""'
  agentGauges: 'len(running) == 0 ? "" : " │ " + join(map(take(running, 3), .type + " " + gauge(#)), " · ") + more'

  # A tracker puts a long answer in a file, and names that on its last line.
  spill(run): capture(trim(run.stdout), `(?:^|\n)… \(\d+ lines in (.+)\)$`)
  answerOf(run): "spill(run) == nil ? run.json : json(file(spill(run)))"
  task: find(answerOf(tasks), .status == "in_progress")
  taskTotal: sum(chat.task.roles, .tokens)
