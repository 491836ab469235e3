name: files-touched
description: Lists the files that Claude has edited, with a button that asks for a review. Type /touched.
license: MIT

state:
  # How often each file was edited, by its path.
  edits: {}

hooks:
  - id: count
    tool: any-edit
    after:
      - when: result.ok
        count: state.edits[relative(e.path)]

  - id: new-conversation
    on: session.end
    do:
      - reset: state.edits

commands:
  touched:
    description: Show the files that Claude has edited
    immediate: true
    do:
      - open: files

views:
  files:
    title: Edited files
    show:
      - text: Claude has edited ${{ plural(len(state.edits), "file") }}.
        bold: true
      - for: path, edits in state.edits
        text: ${{ pad(edits, -3) }} × ${{ path }}
        wrap: truncate-middle
      - when: len(state.edits) > 0
        button:
          label: Ask for a review
          key: r
          do:
            - relay:
                text: Review your changes to ${{ keys(state.edits) }}. Look for bugs, and for anything left half done.
                as_user: true
            - close: files
