name: ticket-lookup
description: Searches your tracker through its connector (MCP server), and shows the tickets in a table. Type /tickets and some words.
license: MIT

options:
  tool:
    default: mcp__tickets__search
    description: The connector's search tool. It takes a query, and answers with a JSON list of tickets, each with an id, a title and a status.

state:
  tickets: []

commands:
  tickets:
    description: Search the tickets
    do:
      - reply: Say what to look for, as in /tickets login.

  tickets WORDS:
    do:
      - call:
          tool: ${{ options.tool }}
          input:
            query: ${{ words }}
        as: found
      - unless: found.ok
        reply: ${{ found.error }}
      - when: type(found.json) != "array"
        reply: "${{ options.tool }} did not answer with a list, but: ${{ truncate(found.text, 200) }}"
      - when: len(found.json) == 0
        reply: No ticket fits ${{ words }}.
      - set:
          state.tickets: ${{ take(found.json, 20) }}
      - open: tickets
      - reply: Found ${{ plural(len(found.json), "ticket") }}.

views:
  tickets:
    title: Tickets
    show:
      - table:
          for: ticket in state.tickets
          columns:
            Ticket: ${{ ticket.id }}
            Title: ${{ ticket.title }}
            Status:
              text: ${{ ticket.status }}
              color: "${{ lower(ticket.status) in ['done', 'closed'] ? 'green' : 'yellow' }}"
      - select:
          label: Work on
          options: ${{ map(state.tickets, .id) }}
          do:
            - close: tickets
            - fill: Work on ticket ${{ value }}.
