name: fault-watch
description: Notices when other mods fail. Type /fault-watch for a report.
license: MIT
metrics: true

options:
  marketplace:
    description: Watch only the plugins of this marketplace. Unless set, all are watched.

state:
  # The marketplace's plugins, and the file that lists them.
  listed: []
  source: ""
  # The number of faults of each plugin that has been seen.
  faults: {}

let:
  bare(plugin): split(plugin, "@")[0]
  isWatched(plugin): >-
    bare(plugin) != mod.name and (
      options.marketplace == ""
      or plugin endsWith "@" + options.marketplace
      or bare(plugin) in state.listed)
  unseen: filter(state.listed, state.faults[#] == nil)
  # A reason may quote anything, so only its first word is recorded.
  kindOf(reason): >-
    reason == "" ? "none" :
    capture(reason, `^([a-z][a-z-]{0,23})(?:[: (]|$)`) ?? "other"

hooks:
  - id: read-the-list
    on: session.start
    when: options.marketplace != ""
    do:
      - optional: true
        do:
          - set:
              known: ${{ json(file(session.configDir + "/plugins/known_marketplaces.json"))[options.marketplace] }}
              folder: ${{ known.installLocation ?? known.source.path }}
          - when: folder != nil
            set:
              state.source: ${{ folder }}/.claude-plugin/marketplace.json
              names: ${{ map(json(file(state.source)).plugins, .name) }}
              state.listed: '${{ filter(names, type(#) == "string" and # != mod.name) }}'
    after:
      - when: len(unseen) > 0
        do:
          - toast: Cannot see ${{ len(unseen) }} of ${{ plural(len(state.listed), "plugin") }} from ${{ options.marketplace }}. See /fault-watch.
          - record:
              event: blind
              mods: ${{ unseen }}
              of: ${{ len(state.listed) }}

  - id: watch
    on: any
    after:
      - for: link in trace
        when: isWatched(link.plugin)
        optional: true
        do:
          - set:
              plugin: ${{ bare(link.plugin) }}
              faults: "${{ (state.faults[plugin] ?? 0) + (link.faulted ? 1 : 0) }}"
              state.faults[plugin]: ${{ faults }}
          - when: link.faulted
            do:
              - when: faults == 3
                toast: ${{ plugin }} has failed 3 times. See /fault-watch.
              - record:
                  event: fault
                  plugin: ${{ plugin }}
                  hookEvent: ${{ link.event }}
                  outcome: ${{ link.outcome }}
                  reasonKind: ${{ kindOf(link.reason) }}

commands:
  fault-watch:
    description: Show which mods have failed
    do:
      - for: plugin, faults in state.faults
        when: faults > 0
        add:
          to: report
          value: "${{ plugin }}: ${{ plural(faults, 'fault') }}"
      - when: len(report) == 0
        add:
          to: report
          value: No faults so far.
      - add:
          to: report
          value: "Watching: ${{ len(state.faults) > 0 ? keys(state.faults) : 'no plugin yet' }}"
      - when: len(unseen) > 0
        add:
          to: report
          value: |-
            Not visible: ${{ unseen }}
            They are turned off, or are loaded before fault-watch. To make it outermost, put it first under enabledPlugins in settings.json, or give its --plugin-dir first.
      - when: options.marketplace != ""
        add:
          to: report
          value: "${{ options.marketplace }} lists ${{ plural(len(state.listed), 'other plugin') }}, in ${{ state.source != '' ? state.source : 'no file that could be found' }}"
      - reply: |
          ${{ join(report, "\n") }}
          The rows are in ${{ session.configDir }}/mods/metrics. To sum them up, run: modctl stats
