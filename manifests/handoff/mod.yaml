name: handoff
description: Copies a summary of the conversation, to go on with in a fresh one. Type /handoff.
license: MIT

commands:
  handoff:
    description: Copy a summary for a fresh conversation
    hint: "[what to dwell on]"
    when: session.interactive
    do:
      - when: len(session.messages) == 0
        reply: There is nothing to hand off yet.
      - model:
          conversation: true
          prompt: >-
            Write a handoff for somebody who has not seen this conversation: the goal, what is done,
            what was decided and why, and what comes next. ${{ e.args }}
        as: summary
      - unless: summary.ok
        reply: "No summary was written: ${{ summary.error }}"
      - copy: ${{ summary.text }}
      - choose:
          question: The summary is on your clipboard. Clear this conversation?
          options:
            - Keep it
            - Clear it
        as: answer
      - when: answer.value == "Clear it"
        slash: /clear
      - reply: ${{ summary.text }}
