name: keep-guards-on
description: Keeps Claude from turning off or editing mods, hooks and its own settings, and asks you before it installs a mod.
limits: It does not see what a script does, or guard a mod that is loaded from another folder with --plugin-dir. You can still change your mods, hooks and settings yourself.
license: MIT
exceptions: false

hooks:
  - id: settings-files
    writes:
      - "**/.claude/{settings.json,settings.local.json,hooks,plugins,mods,modctl}"
      - "**/.claude/skills/*/{.claude-plugin,hooks,bin,mod,mods,modctl.json}" # Where modctl installs a mod.
      - ~/.claude.json
      - "**/.codex/{config.toml,hooks.json,modctl,plugins}"
      - "**/.gemini/{settings.json,trustedFolders.json,modctl}"
      - "**/.copilot/{hooks,modctl,installed-plugins,settings.json,config.json}"
      - "**/.github/{hooks,modctl,copilot/settings.json,copilot/settings.local.json}"
      - "**/{.opencode,.config/opencode}/{opencode.json,opencode.jsonc,plugin,plugins,modctl}"
      - "**/.pi/{,agent/}{settings.json,extensions,modctl}"
      - //etc/claude-code
      - //Library/Application Support/ClaudeCode
      - //{Program Files,ProgramData}/ClaudeCode
      - "!./**/{test,tests,__tests__,testdata,fixtures,__fixtures__}/**" # No agent is started in these.
    do: refuse

  # CLAUDE_CONFIG_DIR can give the folder another name.
  - id: moved-settings
    writes: ["//**/{settings.json,hooks,plugins,mods,modctl}", //**/skills/*/mod]
    when: any(e.writes, glob(#, session.configDir + "/{settings.json,hooks,plugins,mods,modctl,skills/*/hooks,skills/*/mod}"))
    do: refuse

  - id: whole-folder
    runs: [chmod|chown -R, rsync, git checkout|restore, cp -r]
    when: any(e.writes, basename(#) == ".claude") and (not runs("cp") or e.command contains "/. ")
    do: refuse

  - id: commands
    runs:
      - claude plugin|plugins disable|uninstall|remove|rm|install|update|configure
      - claude plugin|plugins marketplace remove|rm
      - claude config set|add|remove
      - claude --bare|--safe-mode|--settings|--setting-sources|--dangerously-skip-permissions
      - claude --permission-mode bypassPermissions
      - codex|copilot plugin remove|uninstall|disable
      - codex|copilot plugin marketplace remove
      - opencode --pure
      - pi --no-extensions|-ne
      - modctl uninstall
      - modctl install --mode|--without|--option
    except: [--help, -h]
    do: refuse

  - id: install
    runs: modctl install|update
    except: [--help, -h]
    do:
      - ask: This installs or updates a mod, which may take the place of one that guards you.

  # A terminal cannot tell these keys from yours.
  - id: typed-exception
    runs: [tmux send-keys|send|set-buffer, screen -X, xdotool type, osascript]
    contains: /allow-
    do: refuse

  - id: engine
    runs: [pkill|killall|taskkill|pgrep|pidof *modctl*, ps | grep|awk *modctl*]
    when: runs(["pkill|killall|taskkill *modctl*", "* | kill"]) or runs("kill") and not runs("kill [0-9%]*")
    do: refuse

steps:
  refuse:
    - deny: Mods, hooks and your own settings are mine to change. Tell me what you need, and why.
