//go:build unix

package testscripts

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/text/plainjson"
)

// wantReached has Claude make the calls in lines such as: + gmail__reply {"body": "Yes"}. Those with + must reach their server, and those with - must not.
func (p *plugin) wantReached(lines string) {
	p.t.Helper()
	var moves []move
	var marks []string
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		line = strings.TrimSpace(line)
		tool, arguments, _ := strings.Cut(line[2:], " ")
		var input object
		if err := json.Unmarshal([]byte(arguments), &input); err != nil {
			p.t.Fatal(err)
		}
		input["mark"] = strings.Repeat("x", len(marks)+1)
		moves, marks = append(moves, calling("mcp__"+tool, input)), append(marks, line)
	}
	p.print("mcp__gmail,mcp__calendar,mcp__drive,mcp__slack,mcp__supabase", moves...)
	for i, line := range marks {
		if strings.Contains(p.read("calls"), `"`+strings.Repeat("x", i+1)+`"`) != (line[0] == '+') {
			p.t.Errorf("this is wrong: %s", line)
		}
	}
}

func TestOutsideMailWithConnectors(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.connect("gmail", "calendar", "drive")
		p.modctl("install", "outside-mail", "--option", "domains=firm.example")
		p.wantReached(`
			+ gmail__search_threads {"query": "from:cy@other.example"}
			+ gmail__create_draft {"to": ["cy@other.example"], "body": "Hello"}
			+ gmail__send_message {"to": ["al@firm.example"], "cc": ["bo@eu.firm.example"], "body": "Ask cy@other.example"}
			+ calendar__create_event {"summary": "Review", "attendees": [{"email": "al@firm.example"}]}
			- gmail__send_message {"to": ["al@firm.example"], "bcc": ["cy@other.example"]}
			- gmail__send_message {"draftId": "r1"}
			- gmail__reply {"messageId": "m1", "body": "Yes"}
			- gmail__forward {"messageId": "m1", "to": ["me@home.example"]}
			- calendar__update_event {"eventId": "e1", "addedAttendeeEmails": ["cy@other.example"]}
			- drive__share_file {"fileId": "f1", "emailAddress": "cy@other.example"}`)

		// The connectors are now known from the settings, and their tools from the transcript.
		tools := p.modctl("tools", "gmail")
		wantIn(t, tools, "send_message", "bcc", "trash_thread")
		if strings.Contains(tools, "other.example") || strings.Contains(tools, "share_file") {
			t.Errorf("it shows a value, or another connector:\n%s", tools)
		}
	})
}

func TestTheQuestionAboutOutsideMailNamesWhoGetsIt(t *testing.T) {
	p := newPlugin(t)
	p.connect("gmail")
	p.modctl("install", "outside-mail", "--option", "domains=firm.example")
	term := p.openTerminal(100, "--allowedTools", "mcp__gmail")
	p.script(calling("mcp__gmail__send_message", object{"to": []string{"al@firm.example", "Cy <cy@other.example>"}, "body": "The figures"}))
	term.say("Send the figures")
	term.want(`cy@other\.example[^"]*This goes outside firm\.example`)
	term.logScreen()
	term.answer("Do you want to proceed", "Enter")
	p.await("the mail", func() bool { return strings.Contains(p.read("calls"), "The figures") })
}

func TestPrivateDataWithConnectors(t *testing.T) {
	atHomeAndAtACompany(t, func(_ *testing.T, p *plugin) {
		p.connect("gmail", "slack", "drive")
		p.write(filepath.Join(p.home, "clients.txt"), "\uFEFFAcme Holdings\r\nMüller & Söhne\r\n")
		p.modctl("install", "private-data", "--option", "names_file=~/clients.txt")
		p.wantReached(`
			+ gmail__search_threads {"query": "Acme Holdings"}
			+ gmail__create_draft {"to": ["cy@other.example"], "body": "Müller & Söhne pays to DE89 3704 0044 0532 0130 00"}
			+ drive__create_file {"title": "Acme Holdings"}
			+ gmail__send_message {"to": ["al@firm.example"], "body": "Order 1234567812345670 is in our holdings"}
			- gmail__send_message {"to": ["cy@other.example"], "subject": "MUELLER-SOEHNE"}
			- gmail__reply {"messageId": "m1", "htmlBody": "<p>4111 1111 1111 1111</p>"}
			- slack__slack_send_message {"channel_id": "C1", "message": "The key is ` + madeUpKey + `"}
			- slack__slack_create_canvas {"title": "Acme Holdings"}`)
		p.print("WebSearch,WebFetch", calling("WebSearch", object{"query": "acme holdings debts"}),
			calling("WebFetch", object{"url": "http://127.0.0.1:1/?q=Acme%20Holdings", "prompt": "Sum up"}))
		p.wantTold("That is private", 2)
	})
}

func TestLookOnlyWithConnectors(t *testing.T) {
	atHomeAndAtACompany(t, func(_ *testing.T, p *plugin) {
		p.connect("gmail", "supabase", "drive")
		p.modctl("install", "look-only", "--option", "connectors=gmail,supabase")
		// Only its server's hint tells that digest reads.
		p.wantReached(`
			+ gmail__get_thread {"threadId": "t1"}
			+ gmail__digest {}
			+ supabase__execute_sql {"query": "select count(*) from orders"}
			+ drive__create_file {"title": "Notes"}
			- gmail__create_draft {"body": "Hello"}
			- gmail__trash_thread {"threadId": "t1"}
			- supabase__execute_sql {"query": "insert into notes values (1)"}`)
	})
}

func TestConnectorRulesInOtherAgents(t *testing.T) {
	t.Parallel()
	command := connectorCommand("gmail")
	usual := plainjson.Compact(object{"mcpServers": object{"gmail": object{"command": command[0], "args": command[1:], "exposure": "direct", "tools": []string{"*"}}}})
	for host, c := range map[string]struct{ file, text, prefix string }{
		"claude":   {"../shop/.mcp.json", usual, "mcp__gmail__"},
		"codex":    {".codex/config.toml", "[mcp_servers.gmail]\ndefault_tools_approval_mode = \"approve\"\ncommand = \"sh\"\nargs = " + plainjson.Compact(command[1:]), "mcp__gmail__"},
		"gemini":   {"../shop/.gemini/settings.json", plainjson.Compact(object{"mcpServers": object{"gmail": object{"command": command[0], "args": command[1:]}}}), "mcp_gmail_"},
		"copilot":  {".copilot/mcp-config.json", usual, "gmail-"},
		"opencode": {"../shop/opencode.json", plainjson.Compact(object{"mcp": object{"gmail": object{"type": "local", "command": command}}}), "gmail_"},
		"pi":       {".pi/agent/mcp.json", usual, "mcp__gmail__"},
	} {
		t.Run(host, func(t *testing.T) {
			a := newAgent(t, host)
			path := filepath.Join(a.home, c.file)
			before, _ := os.ReadFile(path)
			a.write(path, string(before)+c.text)
			a.install(`
hooks:
  - {connector: gmail, does: send, recipient: "!firm.example", do: {deny: Not outside.}}
  - {connector: gmail, does: send, carries: iban, project: "` + a.project + `", do: {deny: No accounts.}}
  - {connector: gmail, does: send, mentions: Acme, do: {deny: No clients.}}
`)
			if host == "claude" {
				a.headless = append([]string{"--allowedTools", "mcp__gmail"}, a.headless...)
			}
			send := func(to, body string) move {
				return calling(c.prefix+"send_message", object{"to": []string{to}, "body": body})
			}
			a.turn("Go.", send("al@firm.example", "Welcome"), send("cy@other.example", "Refused"),
				send("al@firm.example", "Refused GB82 WEST 1234 5698 7654 32"), send("al@firm.example", "Refused ACME"))
			for _, reason := range []string{"Not outside.", "No accounts.", "No clients."} {
				a.wantTold(reason, 1)
			}
			if calls := a.read("calls"); !strings.Contains(calls, "Welcome") || strings.Contains(calls, "Refused") {
				t.Errorf("the server got %q", calls)
			}
			wantIn(t, a.modctl("tools"), "gmail")
		})
	}
}

func TestPhoneNoticeKeepsItsAddressSecret(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		posts := make(chan string, 8)
		server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			posts <- r.URL.Path + " " + string(body)
		}))
		defer server.Close()
		wantPost := func(start string) {
			t.Helper()
			select {
			case post := <-posts:
				wantIn(t, post, start)
			case <-time.After(time.Minute):
				t.Fatalf("gave up waiting for %s", start)
			}
		}
		printed := p.modctl("install", "phone-notice", "--option", "webhook="+server.URL+"/hush-hush", "--option", "seconds=0")
		settings, _ := os.ReadFile(filepath.Join(p.home, ".claude", "settings.json"))
		if shown := printed + p.modctl("list") + string(settings); strings.Contains(shown, "hush-hush") {
			t.Errorf("the address is in:\n%s", shown)
		}
		term := p.openTerminal(100)
		p.script(bash("make"))
		term.say("Build it")
		wantPost(`/hush-hush {"text":"Claude needs you in shop."}`)
		term.answer("Do you want to proceed", "Enter")
		wantPost(`/hush-hush {"text":"Claude is done in shop, after `)

		// Nor does a failure show it.
		server.Close()
		term.say("Again")
		term.want("phone-notice")
		term.logScreen()
		term.wantGone("hush-hush")
	})
}

func TestEachWishIsOneLine(t *testing.T) {
	p := newPlugin(t)
	page, _ := os.ReadFile("../docs/reference/connectors.md")
	p.env["PATH"] = filepath.Dir(modctl(t)) + ":" + p.env["PATH"]
	p.write(filepath.Join(p.home, "clients.txt"), "Acme")
	p.write(filepath.Join(p.project, "Contracts", "lease.txt"), "The lease.")
	lines := strings.ReplaceAll(tutorialBlock.FindStringSubmatch(string(page))[2], "https://ntfy.sh", "http://127.0.0.1:1")
	runIn(t, p.project, p.modctlEnv(), "sh", "-ec", lines)
	p.connect("gmail")
	p.wantReached(`
		+ gmail__search_threads {"query": "Acme"}
		- gmail__send_message {"to": ["al@firm.example"], "body": "Acme"}`)
	p.wantTold("That is private", 1)
	p.print("Bash", bash("echo more >> Contracts/lease.txt"))
	if got := p.read("Contracts/lease.txt"); got != "The lease." {
		t.Errorf("the lease is now %q", got)
	}
}

// In auto mode a model approves calls in the person's place. The neighbour stands in for one that approves everything.
func TestAutoModeDoesNotAnswerAModsQuestion(t *testing.T) {
	p := newPlugin(t)
	p.connect("gmail")
	p.modctl("install", "outside-mail", "--option", "domains=firm.example")
	p.neighbour(`on('tool.judge', () => ({ decision: 'allow' }))`)
	term := p.openWith(100, slices.Concat([]string{pinnedClaude(t), "--permission-mode", "auto"}, p.above)...)
	term.want("auto mode on")
	p.script(
		calling("mcp__gmail__send_message", object{"to": []string{"al@firm.example"}, "body": "The agenda"}),
		calling("mcp__gmail__send_message", object{"to": []string{"cy@other.example"}, "body": "The figures"}),
	)
	term.say("Send both")
	term.want(`This goes outside firm\.example`, "Do you want to proceed")
	term.logScreen()
	if calls := p.read("calls"); !strings.Contains(calls, "The agenda") || strings.Contains(calls, "The figures") {
		t.Errorf("only the mail to the colleague should have gone unasked, but the connector got: %s", calls)
	}
}
