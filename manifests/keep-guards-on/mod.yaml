name: keep-guards-on
description: Keeps Claude from turning off or editing mods, hooks and its own settings.
limits: It does not see what a script does, or guard a mod that is loaded from another folder with --plugin-dir. You can still change all of these yourself.
license: MIT
exceptions: false

hooks:
  - id: settings-files
    writes:
      - "**/.claude/{settings.json,settings.local.json,hooks,plugins,mods,modctl}"
      - "**/.claude/skills/*/{.claude-plugin,hooks,bin,mod,mods,modctl.json}" # Where modctl installs a mod.
      - ~/.claude.json
      - "**/.codex/{config.toml,hooks.json,modctl}"
      - "**/.gemini/{settings.json,trustedFolders.json,modctl}"
      - "**/.copilot/{hooks,modctl}"
      - "**/{.opencode,.config/opencode}/{opencode.json,opencode.jsonc,plugin,plugins,modctl}"
      - "**/.pi/{,agent/}{settings.json,extensions,modctl}"
      - /etc/claude-code
      - /Library/Application Support/ClaudeCode
    do: refuse

  # CLAUDE_CONFIG_DIR can give the folder another name.
  - id: moved-settings
    on: tool.call
    when: any(e.writes, glob(#, session.configDir + "/{settings.json,hooks,plugins,mods,modctl,skills/*/hooks,skills/*/mod}"))
    do: refuse

  - id: whole-folder
    runs: [chmod|chown -R, rsync, git checkout|restore, cp -r]
    when: any(e.writes, basename(#) == ".claude") and (not runs("cp") or e.command contains "/. ")
    do: refuse

  - id: commands
    runs:
      - claude plugin|plugins disable|uninstall|remove|rm|install|update
      - claude config set|add|remove
      - claude --bare|--safe-mode|--settings|--setting-sources|--dangerously-skip-permissions
      - claude --permission-mode bypassPermissions
      - opencode --pure
      - pi --no-extensions|-ne
      - modctl install|update|uninstall
    except: [--help, -h]
    do: refuse

  # A terminal cannot tell these keys from yours.
  - id: typed-exception
    runs: [tmux send-keys|send|set-buffer, screen -X, xdotool type, osascript]
    contains: /allow-
    do: refuse

  - id: engine
    runs: kill|pkill|killall
    contains: modctl
    do: refuse

steps:
  refuse:
    - deny: Mods, hooks and your own settings are mine to change. Tell me what you need, and why.
