name: private-data
description: Keeps the names that you list, card numbers, IBANs, US social security numbers and keys out of web searches, web pages and whatever a connector sends. Claude can still read and draft in your own mailbox.
limits: >-
  It sees the text of a call, and not an attachment, a file that is shared or uploaded, a draft from another session, or what a script sends.
  It does not know a name that is misspelt, shortened or encoded. It knows an account number only as an IBAN. It does not keep Claude itself from reading your private data.
license: MIT
keywords: [privacy, leak, client names, personal data, credit card, iban, confidential]
exceptions: true

options:
  names:
    type: list
    description: The names to keep private, such as those of your clients.
  names_file:
    type: file
    description: A text file with more names, one on each line, such as ~/clients.txt.
  kinds:
    type: list
    default: [key, card, iban, ssn]
    description: What else to keep private, out of key, card, iban, ssn, email and phone. A list that you set replaces the default, so name each kind that you want.
  domains:
    type: list
    description: Your own mail domains, such as firm.example. Mail that goes only there may hold anything.
  own:
    type: list
    extend: true
    default: [gmail, email, imap, fastmail, proton, apple mail, outlook, exchange, calendar, drive, "365", workspace, filesystem]
    description: The connectors that hold your own data. Claude may store anything there, as in a draft, but not send it.
  web:
    type: list
    extend: true
    default:
      - WebSearch
      - WebFetch
      - mcp__*web*search*
      - mcp__*search?web*
      - mcp__*brave*
      - mcp__*google?search*
      - mcp__*google?custom?search*
      - mcp__bing*
      - mcp__*_bing*
      - mcp__*searx*
      - mcp__exa__*
      - mcp__*_exa__*
      - mcp__*tavily*
      - mcp__*perplexity*
      - mcp__*firecrawl*
      - mcp__*duckduckgo*
      - mcp__*kagi*
      - mcp__*serp*
      - mcp__fetch__*
      - mcp__*browser*
      - mcp__*playwright*
      - mcp__*puppeteer*
      - mcp__*chrome*
    description: The tools that search or visit the web.

state:
  has_private_draft: false

# Filters must all hold, so names and numbers each have a hook of their own.
hooks:
  - id: name-on-web
    tool: ${{ options.web }}
    mentions:
      - ${{ options.names }}
      - file: ${{ options.names_file }}
    do: refuse

  - id: data-on-web
    tool: ${{ options.web }}
    carries: ${{ options.kinds }}
    do: refuse

  - id: name-sent
    connector: "*"
    does: send
    recipient: ["*", "!${{ options.domains }}"]
    mentions:
      - ${{ options.names }}
      - file: ${{ options.names_file }}
    do: refuse

  - id: data-sent
    connector: "*"
    does: send
    recipient: ["*", "!${{ options.domains }}"]
    carries: ${{ options.kinds }}
    do: refuse

  - id: name-stored
    connector: ["*", "!${{ options.own }}"]
    does: change
    mentions:
      - ${{ options.names }}
      - file: ${{ options.names_file }}
    do: ask-first

  - id: data-stored
    connector: ["*", "!${{ options.own }}"]
    does: change
    carries: ${{ options.kinds }}
    do: ask-first

  - id: name-in-request
    tool: any-shell
    domain: ["*", "!localhost", "!127.0.0.1"]
    mentions:
      - ${{ options.names }}
      - file: ${{ options.names_file }}
    do: refuse

  - id: data-in-request
    tool: any-shell
    domain: ["*", "!localhost", "!127.0.0.1"]
    carries: ${{ options.kinds }}
    do: refuse

  - id: name-in-mail-program
    runs: [sendmail|mail|mailx|mutt|neomutt|s-nail|msmtp|swaks, Send-MailMessage, Send-MgUserMail]
    mentions:
      - ${{ options.names }}
      - file: ${{ options.names_file }}
    do: refuse

  - id: data-in-mail-program
    runs: [sendmail|mail|mailx|mutt|neomutt|s-nail|msmtp|swaks, Send-MailMessage, Send-MgUserMail]
    carries: ${{ options.kinds }}
    do: refuse

  # A stored draft is sent without its text, so the mod remembers having seen a private one.
  - tool: mcp__*draft*
    does: change
    mentions:
      - ${{ options.names }}
      - file: ${{ options.names_file }}
    do: note-draft

  - tool: mcp__*draft*
    does: change
    carries: ${{ options.kinds }}
    do: note-draft

  - id: draft-sent
    connector: "*"
    does: send
    when: state.has_private_draft and (lower(e.tool) contains "draft" or (e.raw.draftId ?? e.raw.draft_id) != nil)
    do:
      - ask: A draft of this session holds something private, and this may be the one.

  - id: list-of-names
    writes: ${{ options.names_file }}
    do:
      - ask: This changes the list of names that are kept private.

steps:
  refuse:
    - deny: That is private, and may not be sent out in any form. Leave it out, or tell me why it is needed.
  ask-first:
    - ask: That is private, and this would store it where others may see it.
  note-draft:
    - set:
        state.has_private_draft: true
