name: files-touched
description: Lists the files that Claude has changed, by an edit or by any command, with a button that asks for a review. Type /touched.
limits: It does not see into .git or folders that a build makes again, or what a program changes after its call has ended.
license: MIT

state:
  # How often each file was edited, by its path.
  edits: {}

hooks:
  - id: count
    changed: "*"
    after:
      - for: changed in take(result.files, 500)
        count: state.edits[relative(changed.path)]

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
