name: cheap-explorers
description: Runs Explore subagents on a smaller model.
license: MIT

options:
  model:
    default: haiku
    description: The model for Explore subagents.

hooks:
  - id: downsize
    on: agent.spawn
    when: e.subagentType == "Explore"
    do:
      - rewrite:
          model: ${{ options.model }}
