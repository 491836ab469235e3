name: allowed-sites
description: Keeps Claude to a list of sites when it fetches a page, or gives an address to curl, git, ssh or a connector.
limits: It is no firewall. It does not see a web search, a redirect, a database client, or a site that a program or script reaches by itself.
license: MIT
exceptions: true

options:
  sites:
    type: list
    default:
      - localhost
      - 127.0.0.1
      - 0.0.0.0
      - ::1
      - github.com
      - githubusercontent.com
      - npmjs.com
      - npmjs.org
      - pypi.org
      - python.org
      - go.dev
      - crates.io
      - docs.rs
      - developer.mozilla.org
      - stackoverflow.com
      - anthropic.com
      - claude.com
    description: The sites that Claude may reach, each with its subdomains, such as api.github.com for github.com. A list that you set replaces the default.

hooks:
  - id: other-site
    domain:
      - "*"
      - "!${{ options.sites }}"
    do:
      - deny: "That site is not on our list, or its address is not written out. The list is: ${{ options.sites }}."
