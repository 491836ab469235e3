version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    rules:
      # The methods of protocol.Op explain themselves.
      - path: interp/protocol/ops
        text: "exported method .*Op should have comment"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
