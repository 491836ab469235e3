name: use-pnpm
description: Refuses npm install, and tells Claude what to run instead.
license: MIT
exceptions: true

hooks:
  - id: npm-install
    runs: npm install|ci
    do:
      - deny: This project uses pnpm. Run "pnpm install", or "pnpm add NAME" for a new package.
