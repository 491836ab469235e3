name: supervised
description: Lets an outside controller run Claude under a strict policy. Type /supervised to see whether it is ready.
license: MIT
exceptions: false

# Whatever goes wrong, the answer is no.
on_error: deny

let:
  # The controller sets these variables before it starts Claude Code.
  protocol: env.SUPERVISED_PROTOCOL
  controller: env.SUPERVISED_CONTROLLER
  model: env.SUPERVISED_MODEL
  effort: json(env.SUPERVISED_EFFORT) ?? env.SUPERVISED_EFFORT
  allowed: json(env.SUPERVISED_TOOLS)

  isEffort(x): x in ["low", "medium", "high", "xhigh", "max"] or type(x) in ["int", "float"] and x >= 0
  isToolName(x): type(x) == "string" and len(x) >= 1 and len(x) <= 255
  valid:
    SUPERVISED_PROTOCOL: ${{ protocol == "supervised/1" }}
    SUPERVISED_CONTROLLER: ${{ controller != "" }}
    SUPERVISED_MODEL: ${{ model != "" }}
    SUPERVISED_EFFORT: ${{ isEffort(effort) }}
    SUPERVISED_TOOLS: ${{ type(allowed) == "array" and len(allowed) > 0 and all(allowed, isToolName(#)) }}
  ready: len(state.invalid) == 0

state:
  # The variables that are missing or wrong. Until they have been checked, it is not ready.
  invalid:
    - not checked yet
  lastTurn:
    reason: answer
    model: nil

steps:
  check-the-answer:
    - unless: answer.ok
      deny: "The controller failed: ${{ answer.error }}"
    - unless: answer.json.accepted == true
      deny: The controller did not accept this.

hooks:
  - id: configure
    on: session.start
    do:
      - for: variable, isValid in valid
        unless: isValid
        add:
          to: invalid
          value: ${{ variable }}
      - set:
          state.invalid: ${{ invalid ?? [] }}

  - id: not-ready
    on:
      - prompt.submit
      - tool.call
      - tool.check
      - turn.step
    unless: ready
    do:
      - deny: "This session must be supervised, and these are missing or wrong: ${{ state.invalid }}."

  - id: instructions
    on: prompt.submit
    do:
      - tell: >-
          Before you say that you are done, call ${{ mod.tools.complete_step }} exactly once.
          To ask a person anything, call ${{ mod.tools.request_help }} in place of AskUserQuestion.

  - id: no-subagents
    on:
      - agent.offer
      - agent.spawn
    do:
      - deny: A supervised session has no subagents.

  - id: no-subagent-tools
    on:
      - tool.call
      - tool.check
    agent: sub
    do:
      - deny: A supervised session has no subagents.

  - id: only-listed-tools
    on:
      - tool.call
      - tool.check
    do:
      - unless: e.tool in allowed or e.tool in values(mod.tools)
        deny: The controller does not allow the tool ${{ e.tool }}.
      - allow: The controller allows this tool.

  - id: only-the-model
    on: turn.step
    do:
      - when: e.model != model or e.effort != effort
        deny: The controller allows only ${{ model }} with effort ${{ effort }}, not ${{ e.model }} with effort ${{ e.effort }}.
    after:
      - when: result.usage != nil and result.usage.model != model
        deny: The response came from ${{ result.usage.model }}, not from ${{ model }}, and is withheld.

  - id: last-turn
    on: turn.complete
    do:
      - set:
          state.lastTurn.reason: ${{ e.reason }}
          state.lastTurn.model: ${{ e.raw.usage.model }}

  - id: may-claude-stop
    on: stop
    when: ready
    do:
      - spawn:
          run: ${{ controller }} hook stop
          stdin:
            terminationReason: ${{ state.lastTurn.reason }}
            fullyIdle: true
            modelName: ${{ state.lastTurn.model }}
          max_output: 64 KiB
        as: answer
      - unless: answer.ok and type(answer.json) == "map"
        deny:
          reason: The controller could not say whether you may stop. Carry on.
          max: none
      - when: answer.json.decision == "continue"
        deny:
          reason: '${{ string(answer.json.reason) != "" ? answer.json.reason : "The controller says that you are not done. Carry on." }}'
          max: none

commands:
  supervised:
    description: Say whether this session is ready to be supervised
    do:
      - reply:
          protocol: supervised/1
          ready: ${{ ready }}
          invalid: ${{ state.invalid }}

tools:
  complete_step:
    description: Hands the results of this step to the controller. Call it exactly once, before you say that you are done.
    input:
      properties:
        outputs:
          description: The results that the task asks for.
      required:
        - outputs
      additionalProperties: false
    do:
      - spawn:
          run: ${{ controller }} local-control
          stdin:
            type: complete_step
            outputs: ${{ e.input.outputs }}
          timeout: 30s
          max_output: 64 KiB
        as: answer
      - do: check-the-answer
      - reply:
          accepted: true
          duplicate: ${{ answer.json.duplicate == true }}
          semanticAccepted: ${{ answer.json.semanticAccepted == true }}

  request_help:
    description: Asks a person for help, and waits for the answer. Use it in place of AskUserQuestion.
    input:
      properties:
        category:
          type: string
          enum:
            - needs_input
            - needs_permission
            - needs_authentication
            - needs_confirmation
            - blocked_external
            - interactive_prompt
            - unknown_interactive_block
        message:
          type: string
          description: What you need, and why.
        interaction:
          type: string
          enum:
            - confirmation
            - text
            - choice
            - multiline_response
            - conversational_intervention
        responseSchema:
          type: object
          description: A JSON Schema of the answer that you expect.
      required:
        - category
        - message
      additionalProperties: false
    do:
      - spawn:
          run: ${{ controller }} local-control-wait
          stdin:
            type: request_human_assistance_and_wait
            category: ${{ e.input.category }}
            message: ${{ e.input.message }}
            interaction: ${{ e.input.interaction }}
            responseSchema: ${{ e.input.responseSchema }}
          timeout: none
          max_output: 64 KiB
        as: answer
      - do: check-the-answer
      - when: answer.json.humanResponse == nil
        deny: The controller sent no response from a person.
      - reply: ${{ answer.json.humanResponse }}
