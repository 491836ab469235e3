package actions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

// longestFetch is the host's limit.
const longestFetch = 10 * time.Minute

var methods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}

func fetch() *lang.Action {
	return &lang.Action{
		Name:  "fetch",
		Title: "Fetch a web address",
		Doc: "Makes a web request. If the request fails, that is a fault, unless the step names its result with as. Then the rule goes on, and later steps can look at ok. " +
			"The result also has the answer's headers, by their names in small letters.",
		Example: `on: turn.complete
do:
  - fetch:
      url: https://example.com/hooks/done
      body:
        seconds: ${{ round(e.durationMs / 1000) }}
    background: true`,
		Keys: []lang.Key{
			{Name: "url", Label: "Address", Can: "send requests to", Form: lang.AddressForm, Required: true, AllowSecret: true, Doc: "The address, which may be a secret option. " +
				"A value that is filled in after the start of the address is escaped, so that a space or a & in it does no harm."},
			{Name: "method", Doc: "GET unless given, or POST when there is a body."},
			{Name: "headers", Form: lang.HeadersForm, AllowSecret: true, Doc: "Headers to send."},
			{Name: "body", Label: "Text to send", Form: lang.ValueForm, Doc: "What to send. A list or a group of keys is sent as JSON."},
			{Name: "timeout", Label: "Give up after", Form: lang.DurationForm, Doc: "When to give up. 30s unless given; 10m at most."},
		},
		Result: new(lang.ObjectOf(
			lang.Switch.Field("ok", "The status is from 200 to 299."),
			lang.Number.Field("status", "The HTTP status; nil when no answer came."),
			lang.Text.Field("text", "The body of the answer."),
			lang.Unknown.Field("json", "text read as JSON; nil when it is not JSON."),
			lang.Type{Kind: lang.Object, Item: new(lang.Text.Type())}.Named("headers", `Those of the answer, in small letters, as in headers["content-type"].`),
			lang.Text.Field("error", "What went wrong, in words."),
		)),
		Ops:   []protocol.Op{protocol.Fetch{}},
		Check: checkFetch,
		Run:   runFetch,
	}
}

// fetchChecks say what is wrong with a key, before the mod runs if its value is known by then.
var fetchChecks = map[string]func(lang.Args) error{
	"url": func(args lang.Args) error {
		if u, err := url.Parse(args.Text("url")); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return fmt.Errorf(messages.NoWebAddress, prose.Clip(args.Text("url"), 80))
		}
		return nil
	},
	"method": func(args lang.Args) error {
		if method := methodOf(args); !slices.Contains(methods, method) {
			return fmt.Errorf(messages.WrongMethod, prose.Or(methods))
		} else if args.Value("body") != nil && (method == "GET" || method == "HEAD") {
			return fmt.Errorf(messages.BodyNotAllowed, method)
		}
		return nil
	},
	"timeout": func(args lang.Args) error {
		if d := args.Duration("timeout", defaultTimeout); d <= 0 || d > longestFetch {
			return errors.New(messages.WrongFetchTimeout)
		}
		return nil
	},
}

func methodOf(args lang.Args) string {
	fallback := "GET"
	if args.Value("body") != nil {
		fallback = "POST"
	}
	return cmp.Or(strings.ToUpper(args.Text("method")), fallback)
}

func checkFetch(site *lang.Site) {
	for _, known := range site.Known {
		if check := fetchChecks[known.Name]; check != nil && known.Value != nil {
			if err := check(site.Known); err != nil {
				site.Errorf(site.Key(known.Name).ValuePos, checks.WrongValue, "%s", err)
			}
		}
	}
}

func runFetch(step *lang.Step) (any, error) {
	response, err := request(step)
	result := map[string]any{"ok": err == nil, "text": "", "error": step.Mod.HideSecrets(errorText(err))}
	if response != nil {
		text := step.Mod.HideSecrets(response.Text)
		result["status"], result["text"] = response.Status, text
		headers := map[string]any{}
		for name, value := range response.Headers {
			headers[name] = step.Mod.HideSecrets(value)
		}
		result["headers"] = headers
		result["json"], _ = lang.ParseJSON([]byte(strings.TrimPrefix(text, "\uFEFF"))) // Much is not JSON.
	}
	return result, err
}

func request(step *lang.Step) (*protocol.WholeResponse, error) {
	args := step.Args
	for _, key := range slices.Sorted(maps.Keys(fetchChecks)) {
		if err := fetchChecks[key](args); err != nil && key == "url" {
			// A secret is hidden first, as it would not be recognised once it is cut short.
			return nil, fmt.Errorf(messages.NoWebAddress, prose.Clip(step.Mod.HideSecrets(args.Text("url")), 80))
		} else if err != nil {
			return nil, err
		}
	}
	op := protocol.Fetch{
		URL: args.Text("url"), Method: methodOf(args), Body: lang.Payload(args.Value("body")), Headers: map[string]string{},
		TimeoutMillis: args.Duration("timeout", defaultTimeout).Milliseconds(),
	}
	if kind := lang.KindOf(args.Value("body")); kind == lang.List || kind == lang.Object {
		op.Headers["content-type"] = "application/json"
	}
	for name, value := range args.Variables("headers") {
		// A line break would start another header.
		op.Headers[strings.ToLower(name)] = strings.TrimSpace(strings.NewReplacer("\r", " ", "\n", " ").Replace(value))
	}
	// Messages name only the server: the rest of an address may be a secret of its own.
	address, _ := url.Parse(op.URL) // It has been checked.
	var response protocol.WholeResponse
	if err := step.Task.Call(op, &response); err != nil {
		return nil, fmt.Errorf(messages.ServerSilent, address.Host, strings.ReplaceAll(err.Error(), op.URL, address.Host))
	}
	if response.Status < 200 || response.Status > 299 {
		return &response, fmt.Errorf(messages.BadStatus, address.Host, response.Status)
	}
	return &response, nil
}
