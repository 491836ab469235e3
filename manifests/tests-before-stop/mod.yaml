name: tests-before-stop
description: Sends Claude back to run the tests when it has changed source code since they last ran.
limits: It does not ask that the tests pass, and it does not see what a program changes after its call has ended.
license: MIT

options:
  source:
    type: list
    extend: true
    default:
      - ./**/*.{go,js,jsx,mjs,cjs,ts,tsx,vue,svelte,py,rb,rs,java,kt,scala,c,cc,cpp,h,cs,php,swift,dart,ex,exs}
    description: The files that count as source code.
  tests:
    type: list
    default:
      - npm|pnpm|yarn|bun test*
      - npm|pnpm|yarn|bun run|workspace test*
      - make|just|gradle|gradlew test*
      - go|cargo|mvn|mvnw|dotnet|swift|deno|mix|rake|rails|sbt|bazel|flutter|dart|zig|xcodebuild|turbo|nx|ng|composer test
      - gradle|gradlew|mvn|mvnw|make check|verify|*:test
      - pytest|unittest|tox|jest|vitest|mocha|rspec|phpunit|pest|ctest|test.sh
      - playwright|manage.py|artisan test
      - php artisan test
      - cargo nextest run
      - node --test
    description: The commands that count as running the tests. A list that you set replaces the default.

state:
  untested: false

hooks:
  # The first hook has the last word, so a line that edits and then tests counts as tested.
  - id: tested
    runs: ${{ options.tests }}
    except: [--help, --version, --collect-only, --no-run, -DskipTests]
    after:
      # Tests that fail have run all the same, and Claude has seen them fail.
      - when: result.ran
        reset: state.untested

  - id: edited
    changed: ${{ options.source }}
    # What git brings in is not Claude's writing.
    unless: onlyRuns("git fetch|checkout|switch|pull|stash|restore|clone|worktree|status|log")
    after:
      - set:
          state.untested: true

  - id: send-back
    on: stop
    when: state.untested
    do:
      - deny: You have changed source code since the tests last ran. Run them before you stop.

  - id: new-conversation
    on: session.end
    do:
      - reset: state.untested
