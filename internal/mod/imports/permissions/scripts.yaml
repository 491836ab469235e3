# The parts of a mod that give a settings hook's script its payload, and do what it answers. An import takes those that it needs.
let:
  toolInput: 'fromPairs(filter(toPairs(e.raw), #[0] not in ["tool", "tool_use_id", "agentId", "requestMeta"]))'
  payload(more): >-
    fromPairs(filter(concat(toPairs({session_id: session.id, transcript_path: session.transcript, cwd: session.cwd,
    permission_mode: session.permissionMode}), toPairs(more)), #[1] != nil))
  toolPayload(event, more): >-
    payload(fromPairs(concat(toPairs({hook_event_name: event, tool_name: e.tool, tool_input: toolInput,
    tool_use_id: e.tool_use_id, agent_id: e.raw.agentId, model: session.model, effort: {level: session.effort}}), toPairs(more))))
  answer: 'script.ok ? script.json : nil'
  specific: answer.hookSpecificOutput
  blocks: script.code == 2 or answer.decision == "block"
  reason: 'script.code == 2 ? trim(script.stderr) : string(specific.permissionDecisionReason ?? answer.reason ?? answer.stopReason)'
steps:
  show-messages:
    - when: answer.systemMessage != nil
      toast: ${{ answer.systemMessage }}
    - when: script.error != "" and script.code != 2
      toast: "A settings hook's script has failed: ${{ script.error }}"
  show-complaint:
    - when: script.code == 2
      toast: ${{ reason }}
  add-context:
    - when: specific.additionalContext != nil
      tell: ${{ specific.additionalContext }}
  add-output:
    - when: script.ok and type(answer) != "map" and trim(script.stdout) != ""
      tell: ${{ script.stdout }}
  give-feedback:
    - when: blocks
      tell: ${{ reason }}
  refuse-if-blocked:
    - when: blocks or answer["continue"] == false or specific.permissionDecision == "deny"
      deny: ${{ reason }}
  send-back-if-blocked:
    - when: blocks and answer["continue"] != false
      deny:
        reason: ${{ reason }}
        max: none
  change-command:
    - when: e.raw.command != nil and specific.updatedInput.command != nil
      rewrite:
        command: ${{ specific.updatedInput.command }}
  ask-or-allow:
    - when: 'any(toPairs(specific.updatedInput ?? {}), #[0] not in ["command", "description"] and #[1] != e.raw[#[0]])'
      deny: A hook's script would change this call, and an imported one can change only a command.
    - when: specific.permissionDecision == "ask"
      ask: ${{ reason }}
    - when: specific.permissionDecision == "allow" or answer.decision == "approve"
      allow: ${{ reason }}
