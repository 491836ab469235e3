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
  window: 0
  # Tokens in use: now, and at the end of each turn.
  tokens: nil
  history: []
  # The end of the history, back to where it last shrank.
  rising: []
  # The level that the last toast was about: 0, 70 or 85.
  warned: 0
  # The subagents, by their ids.
  agents: {}
  agentsSeen: 0
  task: nil

let:
  share(part, whole): round(part * 100 / max(whole, 1))
  percent: share(state.tokens ?? 0, state.window)
  levelOf(n): "n >= 85 ? 85 : n >= 70 ? 70 : 0"
  colorOf(n): 'n >= 85 ? "red" : n >= 70 ? "yellow" : "green"'
  tokensIn(usage): >-
    usage.input_tokens
    + (usage.cache_read_input_tokens ?? 0)
    + (usage.cache_creation_input_tokens ?? 0)

  # Subagents.
  newestAgents: sortBy(values(state.agents), .number, "desc")
  runningAgents: sortBy(filter(newestAgents, .running), fullness(#), "desc")
  fullness(agent): share(agent.tokens, max(state.window, agent.peak))
  agentMeter(agent): ${{ agent.type }} ${{ bar(fullness(agent), 5) }} ${{ fullness(agent) }}%

  # Growth.
  move: "len(state.history) < 2 ? 0 : state.history[-1] - state.history[-2]"
  growth: (last(state.rising) - first(state.rising)) / max(len(state.rising) - 1, 1)
  compactsAt: "session.breakdown.isAutoCompactEnabled ? session.breakdown.autoCompactThreshold : nil"
  outlook: >-
    state.tokens >= compactsAt ? "Auto-compact is due." :
    growth <= 0 ? "The context is not growing." :
    "About " + plural(ceil((compactsAt - state.tokens) / growth), "turn") + " until auto-compact, at " + compact(growth) + " a turn."

  # What fills the context.
  categories: filter(session.breakdown.categories, .kind != "deferred" and .tokens > 0)
  categoryCells: cells(map(categories, .tokens), session.breakdown.maxTokens, min(view.width, 60))
  shade(category): '{used: "█", buffer: "▒"}[category.kind] ?? "░"'
  toolUses: flatten(map(session.messages, .toolUses))
  sizeOf(use): ceil(len(use.text) / 4)
  largest: take(sortBy(filter(toolUses, sizeOf(#) > 0), sizeOf(#), "desc"), 5)
  lastParts(path): join(split(path, "/")[-3:], "/")
  labelOf(input): >-
    (input.file_path ?? input.notebook_path) != nil ? lastParts(input.file_path ?? input.notebook_path) :
    input.command[:48] ?? input.pattern ?? input.url ?? input.description

  # The tracker's task.
  tokensOf(bucket): sum(values(bucket.tokens))
  roleColors:
    - cyan
    - magenta
    - yellow
    - blue
    - green
  taskTotal: sum(state.task.roles, .tokens)
  roleCells: cells(map(state.task.roles, .tokens), taskTotal, min(view.width, 60))

steps:
  show-status:
    - when: state.tokens == nil
      set:
        line: ctx ${{ bar(0, 10) }} –/${{ compact(state.window) }}
    - when: state.tokens != nil
      set:
        line: ctx ${{ bar(percent, 10) }} ${{ percent }}% · ${{ compact(state.tokens) }}/${{ compact(state.window) }}
    - when: state.tokens != nil and move != 0
      set:
        line: "${{ line }} ${{ move > 0 ? '+' : '' }}${{ compact(move) }}"
    - when: len(runningAgents) > 0
      set:
        line: ${{ line }} │ ${{ join(map(take(runningAgents, 3), agentMeter(#)), " · ") }}
    - when: len(runningAgents) > 3
      set:
        line: ${{ line }} +${{ len(runningAgents) - 3 }}
    - status: ${{ line }}

  take-reading:
    - when: levelOf(percent) > state.warned
      toast:
        text: The context is ${{ percent }}% full. /compact makes room.
        duration: 8s
    - set:
        state.warned: ${{ levelOf(percent) }}
    - do: show-status

  # A tracker puts a long answer in a file, and names that on its last line.
  read-answer:
    - set:
        spill: ${{ capture(trim(answer.stdout), `(?:^|\n)… \(\d+ lines in (.+)\)$`) }}
        data: "${{ not answer.ok ? nil : spill != nil ? json(file(spill)) : answer.json }}"

  ask-tracker:
    - when: len(options.tracker) > 0
      background: true
      optional: true
      do:
        - spawn: ${{ options.tracker }} task list --mine --json --session ${{ session.id }}
          as: answer
        - do: read-answer
        # After a failed read, the figures stay as they were.
        - when: type(data) == "array"
          do:
            - set:
                task: ${{ find(data, .status == "in_progress") }}
            - when: task != nil
              do: ask-for-usage
              else:
                - reset: state.task

  ask-for-usage:
    - spawn: ${{ options.tracker }} usage ${{ task.id }} --json
      as: answer
    - do: read-answer
    - when: type(data.tasks) == "array"
      do:
        - for: role, buckets in groupBy(find(data.tasks, .id == task.id).buckets, .role)
          add:
            to: roles
            value:
              name: ${{ role }}
              tokens: ${{ sum(buckets, tokensOf(#)) }}
        - set:
            state.task:
              id: ${{ task.id }}
              title: ${{ task.title }}
              roles: ${{ sortBy(roles, .tokens, "desc") }}

hooks:
  - id: start
    on: session.start
    do:
      - set:
          state.active: ${{ options.marker == "" or findUp(options.marker) != nil }}
      - when: state.active
        do:
          - set:
              state.window: ${{ session.usage.context.window }}
              state.tokens: ${{ session.usage.context.tokens }}
          - do: show-status
          - do: ask-tracker

  - id: measure
    on: session.measure
    when: state.active
    do:
      - set:
          state.window: ${{ e.context.window }}
          state.tokens: ${{ e.context.tokens }}
      - do: take-reading

  - id: main-request
    on: turn.step
    agent: main
    when: state.active
    after:
      - when: result.usage != nil
        do:
          - set:
              state.tokens: ${{ tokensIn(result.usage) }}
          - do: take-reading

  - id: main-turn
    on: turn.complete
    when: state.active and state.tokens != nil
    do:
      - when: state.tokens < last(state.history)
        reset: state.rising
      - add:
          to: state.rising
          value: ${{ state.tokens }}
          keep: 6
      - add:
          to: state.history
          value: ${{ state.tokens }}
          keep: 60
      - do: show-status

  - id: subagent-request
    on: turn.step
    agent: sub
    when: state.active
    do:
      - when: state.agents[e.agentId] == nil
        do:
          - set:
              about: ${{ find(session.agents, .id == e.agentId) }}
              state.agentsSeen: ${{ state.agentsSeen + 1 }}
              state.agents[e.agentId]:
                id: ${{ e.agentId }}
                number: ${{ state.agentsSeen }}
                type: "${{ about != nil ? last(split(about.type, ':')) : 'agent' }}"
                description: ${{ about.description }}
                tokens: 0
                peak: 0
                requests: 0
          - for: old in newestAgents[20:]
            reset: state.agents[old.id]
      - set:
          state.agents[e.agentId].running: true
      - do: show-status
    after:
      - when: result.usage != nil and state.agents[e.agentId] != nil
        do:
          - count: state.agents[e.agentId].requests
          - set:
              state.agents[e.agentId].tokens: ${{ tokensIn(result.usage) }}
              state.agents[e.agentId].peak: ${{ max(state.agents[e.agentId].peak, tokensIn(result.usage)) }}
          - do: show-status

  - id: subagent-turn
    on: turn.complete
    agent: sub
    when: state.agents[e.agentId] != nil
    do:
      - set:
          state.agents[e.agentId].running: false
      - do: show-status

  - id: new-conversation
    on: session.end
    when: state.active and e.reason in ["clear", "resume"]
    do:
      - reset:
          - state.tokens
          - state.history
          - state.rising
          - state.warned
          - state.agents
          - state.task
      - do: show-status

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
      - when: state.tokens == nil
        text: No response yet, so there is nothing to measure.
        dim: true

      - when: state.tokens != nil
        column:
          - gap: 2
            row:
              - text: ${{ percent }}% full
                color: ${{ colorOf(percent) }}
                bold: true
              - text: ${{ compact(state.tokens) }} of ${{ compact(state.window) }} tokens
              - text: ${{ session.model }}
                dim: true
          - row:
              - for: i, category in categories
                when: categoryCells[i] > 0
                text: ${{ repeat(shade(category), categoryCells[i]) }}
                color: ${{ category.color }}
          - for: category in categories
            gap: 1
            row:
              - text: ${{ shade(category) }}
                color: ${{ category.color }}
              - text: ${{ pad(category.name, 24) }}${{ pad(compact(category.tokens), -5) }}
          - when: compactsAt != nil
            text: Auto-compact at ${{ compact(compactsAt) }}.
            dim: true

      - when: len(state.history) >= 2
        column:
          - text: ""
          - text: ${{ sparkline(state.history, state.window) }}
            color: ${{ colorOf(percent) }}
            wrap: truncate-start
          - when: compactsAt != nil
            text: ${{ outlook }}

      - when: len(largest) > 0
        column:
          - text: ""
          - text: Largest tool results
            bold: true
          - for: use in largest
            text: ${{ pad(compact(sizeOf(use)), -5) }} ${{ pad(use.tool, 6) }} ${{ replace(labelOf(use.input), "\n", " ") }}
            wrap: false
          - when: any(toolUses, .tool == "Read" and sizeOf(#) > 5000)
            text: A read passed 5k tokens. Ask for a range of lines, or for a subagent.
            dim: true

      - when: len(state.agents) > 0
        column:
          - text: ""
          - text: Subagents
            bold: true
          - for: agent in newestAgents
            gap: 1
            row:
              - text: "${{ agent.running ? '●' : '○' }} ${{ agent.type }}"
              - text: ${{ truncate(agent.description, max(view.width - len(agent.type) - 38, 8)) }}
                dim: true
              - text: ${{ bar(fullness(agent), 5) }} ${{ fullness(agent) }}%
                color: ${{ colorOf(fullness(agent)) }}
              - text: ${{ plural(agent.requests, "request") }}
              - when: agent.peak > agent.tokens
                text: peak ${{ compact(agent.peak) }}

      - when: state.task != nil
        column:
          - text: ""
          - text: "Task ${{ state.task.id }}, ${{ state.task.title }}: ${{ compact(taskTotal) }} tokens"
            bold: true
          - row:
              - for: i, n in roleCells
                when: n > 0
                text: ${{ repeat("█", n) }}
                color: ${{ roleColors[i] ?? "gray" }}
          - for: i, role in take(state.task.roles, 4)
            gap: 1
            row:
              - text: █
                color: ${{ roleColors[i] }}
              - text: ${{ pad(role.name, 24) }}${{ pad(share(role.tokens, taskTotal), -4) }}%
