name: tests-before-stop
description: Sends Claude back to run the tests when it has changed source code since they last ran.
license: MIT

options:
  source:
    type: list
    default:
      - "*.{go,js,jsx,ts,tsx,py,rb,rs,java,c,cc,cpp,h,cs,php,swift,kt}"
    description: The files that count as source code.
  tests:
    type: list
    default:
      - npm|pnpm|yarn|bun test
      - npm|pnpm|yarn|bun run test*
      - go|cargo|make|mvn|gradle|dotnet test
      - pytest|jest|vitest|rspec
      - python|python3 -m pytest|unittest
    description: The commands that count as running the tests.

state:
  untested: false

hooks:
  - id: edited
    path: ${{ options.source }}
    tool: any-edit
    after:
      - when: result.ok
        set:
          state.untested: true

  - id: tested
    runs: ${{ options.tests }}
    after:
      # Tests that fail have run all the same, and Claude has seen them fail.
      - when: result.ran
        reset: state.untested

  - id: send-back
    on: stop
    when: state.untested
    do:
      - deny: You have changed source code since the tests last ran. Run them before you stop.

  - id: new-conversation
    on: session.end
    do:
      - reset: state.untested
