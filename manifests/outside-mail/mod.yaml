name: outside-mail
description: Asks you before a mail, an invitation or a shared file goes to somebody outside your domains, and names who would get it.
limits: >-
  A reply or a stored draft does not name who gets it, so the mod asks before each one is sent. It does not see who is in a mailing list or a chat channel,
  the guests that an event has already, or a mail that a script or a browser sends.
license: MIT
keywords: [mail, email, gmail, outlook, calendar, external, recipient]
exceptions: true

options:
  domains:
    type: list
    required: true
    description: Your own mail domains, such as firm.example. You can also list single addresses that you trust.

hooks:
  - id: outside
    does: send
    recipient: ["*@*", "!${{ options.domains }}"]
    do:
      - ask: This goes outside ${{ options.domains }}.

  - id: unnamed
    tool:
      - mcp__*mail*
      - mcp__*outlook*
      - mcp__*exchange*
      - mcp__*365__reply*
      - mcp__*365__forward*
      - mcp__*resend*
      - mcp__*send?draft*
      - mcp__*graph?batch
    recipient: ["*", "!*@*"]
    do:
      - ask: This mail does not name all who get it, so it may go outside ${{ options.domains }}.

  - id: mail-program
    runs:
      - sendmail
      - mail|mailx|mutt|neomutt|s-nail *@*
      - msmtp
      - swaks
      - Send-MailMessage
      - Send-MgUserMail
      - curl smtp*://*
    do:
      - ask: This sends a mail from the shell, which may go outside ${{ options.domains }}.
