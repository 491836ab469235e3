name: check-before-stop
description: Runs your project's check when Claude wants to stop, and sends Claude back to work if the check fails.
limits: It sends Claude back twice in a row at most, and then lets it stop. It also lets Claude stop if the check cannot start or takes more than five minutes. In each case it tells you.
license: MIT

options:
  check:
    type: command
    default: make test
    description: The command that must succeed.

hooks:
  - id: check
    on: stop
    do:
      - spawn:
          run: ${{ options.check }}
          timeout: 5m
        as: check

      # With no exit code, it could not be started or did not finish. Claude cannot mend that.
      - when: check.code == nil
        toast: "The check did not run: ${{ check.error }}"

      - when: check.code > 0
        deny:
          reason: |
            The check failed. Mend this before you stop:
            ${{ check.stdout[-2000:] }}${{ check.stderr[-2000:] }}
          max: 2
