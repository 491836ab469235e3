package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// playTool tells the witness the result that the test has made up for a call. Without one, a command that the mod calls prints nothing.
func (c *client) playTool(w http.ResponseWriter, r *http.Request) {
	var e map[string]any
	_ = json.NewDecoder(r.Body).Decode(&e) // The witness has just encoded it.
	tool, given := lang.Format(e["tool"]), map[string]any{}
	switch answer, isMadeUp := c.stage.World.Tools()[tool]; {
	case answer.IsError:
		given["deny"] = cmp.Or(answer.Text, "It failed.")
	case isMadeUp, tool == "Bash" && strings.HasPrefix(lang.Format(e["tool_use_id"]), protocol.OwnCallPrefix):
		given["result"] = answer.Record(tool, e)
	}
	fmt.Fprint(w, plainjson.Compact(given))
}

func (c *client) serversTools() (tools []string) {
	for _, tool := range slices.Sorted(maps.Keys(c.stage.World.Tools())) {
		if strings.HasPrefix(tool, "mcp__") {
			tools = append(tools, tool)
		}
	}
	return tools
}

// serverConfig has a server for each made-up tool that needs one.
func (c *client) serverConfig() string {
	servers := map[string]any{}
	c.served = c.serversTools()
	for _, tool := range c.served {
		name := strings.Split(tool, "__")[1]
		servers[name] = map[string]string{"type": "http", "url": c.model.URL + "/mcp/" + url.PathEscape(name)}
	}
	return plainjson.Compact(map[string]any{"mcpServers": servers})
}

func (c *client) awaitServers() (err error) {
	if len(c.served) > 0 && !c.Eventually(func() bool {
		var status json.RawMessage
		status, err = c.exchange("mcp_status", map[string]any{})
		return err != nil || !gjson.GetBytes(status, `mcpServers.#(status!="connected")`).Exists()
	}) {
		return errors.New("the agent has not connected to the made-up connectors")
	}
	return err
}

// playServer only lists tools. The witness gives their results.
func (c *client) playServer(w http.ResponseWriter, r *http.Request) {
	var message struct {
		ID     json.RawMessage
		Method string
		Params struct{ ProtocolVersion string }
	}
	if json.NewDecoder(r.Body).Decode(&message) != nil || message.ID == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	}
	type object = map[string]any
	tools := []object{}
	for _, tool := range c.serversTools() {
		if name, ok := strings.CutPrefix(tool, "mcp__"+r.PathValue("server")+"__"); ok {
			tools = append(tools, object{"name": name, "description": "It is made up.", "inputSchema": object{"type": "object"}})
		}
	}
	answer := object{"jsonrpc": "2.0", "id": message.ID}
	switch message.Method {
	case "initialize":
		answer["result"] = object{"protocolVersion": message.Params.ProtocolVersion, "capabilities": object{"tools": object{}}, "serverInfo": object{"name": "modctl", "version": "1"}}
	case "tools/list":
		answer["result"] = object{"tools": tools}
	default:
		answer["error"] = object{"code": -32601, "message": "There is no such method."}
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, plainjson.Compact(answer))
}
