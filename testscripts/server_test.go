package testscripts

import (
	"encoding/json"
	"path/filepath"
)

const mcpServer = `
exec 3>&1
while read -r line; do
  id=$(echo "$line" | sed -n 's/.*"id":\([0-9]*\).*/\1/p')
  case "$line" in
    *'"initialize"'*) result='{"protocolVersion":"2024-11-05","capabilities":{"tools":{}},"serverInfo":{"name":"made-up","version":"1"}}' ;;
    *tools/list*) result="{\"tools\":[{\"name\":\"$1\",\"inputSchema\":{\"type\":\"object\"}}]}" ;;
    *tools/call*) result="{\"content\":[{\"type\":\"text\",\"text\":\"$(eval "$2" | tr '\n\t' '  ' | sed 's/"/\\"/g')\"}]}" ;;
    *) result='{}' ;;
  esac
  [ -z "$id" ] || printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done
`

// serve adds an MCP server with one tool, which gives what a script prints. On descriptor 3, that reaches the client itself.
func (p *plugin) serve(server, tool, script string) {
	entry := map[string]any{"command": "sh", "args": []string{"-c", mcpServer, server, tool, script}}
	config, _ := json.Marshal(map[string]any{"mcpServers": map[string]any{server: entry}})
	p.write(filepath.Join(p.home, "servers.json"), string(config))
	p.above = []string{"--mcp-config", filepath.Join(p.home, "servers.json")}
}

// mcpCommand starts a server with one tool, which gives what a script prints.
func mcpCommand(tool, script string) []string {
	return []string{"sh", "-c", mcpServer, "server", tool, script}
}
