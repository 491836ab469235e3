//go:build unix

package testscripts

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/modctl/modctl/internal/text/plainjson"
)

// A browser is headless Chromium on one page. It uses the mouse and the keys, and finds controls by their labels.
type browser struct {
	*plugin
	ctx context.Context
}

func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "" {
		t.Skip("Chromium is not installed")
	}
	t.Fatal("Chromium is not installed")
	return ""
}

// startEditor returns the address that it prints, and what stops it early.
func (p *plugin) startEditor(args ...string) (address string, stop func()) {
	p.t.Helper()
	ctx, cancel := context.WithCancel(p.t.Context())
	cmd := exec.CommandContext(ctx, modctl(p.t), append([]string{"edit", "--no-browser"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Cancel = p.project, p.modctlEnv(), func() error { return cmd.Process.Signal(os.Interrupt) }
	out, _ := cmd.StdoutPipe() // It fails only when called twice.
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		cancel()
		_, _ = io.Copy(io.Discard, out)
		if _ = cmd.Wait(); !cmd.ProcessState.Success() {
			p.t.Errorf("after Ctrl+C, it ended with %v", cmd.ProcessState)
		}
	})
	p.t.Cleanup(stop)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, "http://127.0.0.1:") {
			return line, stop
		}
	}
	p.t.Fatal("it has printed no address")
	return "", stop
}

func openEditor(t *testing.T, p *plugin, args ...string) *browser {
	t.Helper()
	address, _ := p.startEditor(args...)
	return openPage(t, p, address)
}

func openPage(t *testing.T, p *plugin, address string) *browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.NoInheritEnv, chromedp.Env("HOME="+t.TempDir(), "PATH=/usr/bin:/bin"), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	var mu sync.Mutex
	var complaints []string
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		mu.Lock()
		defer mu.Unlock()
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			complaints = append(complaints, plainjson.Compact(thrown.ExceptionDetails))
		} else if logged, ok := event.(*log.EventEntryAdded); ok && logged.Entry.Source == "security" {
			complaints = append(complaints, logged.Entry.Text)
		}
	}))
	b := &browser{p, ctx}
	t.Cleanup(func() {
		if t.Failed() {
			text, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
			t.Logf("the page shows: %s", strings.ReplaceAll(text, "\n", " | "))
		}
		closeTab()
		quit()
		cancel()
		if complaints != nil {
			t.Errorf("the page has raised %q", complaints)
		}
	})
	b.do(chromedp.EmulateViewport(1024, 768), chromedp.Navigate(address))
	return b
}

// do waits, after the steps, until the page has caught up.
func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
	b.await("the page", func() bool {
		return evaluate[bool](b, `!document.querySelector("[aria-busy]") || !!document.querySelector("[aria-busy=false], dialog[open]")`)
	})
}

func evaluate[T any](b *browser, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		b.t.Fatalf("…%s: %v", script[max(len(script)-200, 0):], err)
	}
	return value
}

// controls is a script for those that can be seen, each with the name that a screen reader would say.
const controls = `[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, summary, input, select, textarea")]
	.filter((control) => control.checkVisibility() && !control.closest("[inert]"))
	.map((control) => ({control, name: (control.ariaLabel ?? (control.labels?.[0] ?? control).innerText).trim()}))`

// control is a script for the last one whose name's first line is this.
func control(name string) string {
	return fmt.Sprintf(`%s.findLast(({name}) => name.split("\n")[0] === %s).control`, controls, plainjson.Compact(name))
}

func (b *browser) centreOf(name string) [2]float64 {
	b.t.Helper()
	return evaluate[[2]float64](b, `((control) => {
		control.scrollIntoView({block: "nearest"})
		const box = control.getBoundingClientRect()
		return [box.x + box.width / 2, box.y + box.height / 2]
	})(`+control(name)+`)`)
}

func (b *browser) click(names ...string) {
	b.t.Helper()
	for _, name := range names {
		at := b.centreOf(name)
		b.do(chromedp.MouseClickXY(at[0], at[1]))
	}
}

// pick opens a menu, searches it, and takes the first that fits.
func (b *browser) pick(menu, search string) {
	b.t.Helper()
	b.click(menu)
	b.press(search)
	b.press(kb.Enter)
}

// press types into whatever has the focus.
func (b *browser) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		for _, key := range keys {
			// With its text in an event of its own, as chromedp sends it, a page could not hold a key back.
			events := kb.Encode(key)
			if len(events) == 3 && modifiers == nil {
				events[0].Text = events[1].Text
			}
			for _, event := range []*input.DispatchKeyEventParams{events[0], events[len(events)-1]} {
				chromedp.KeyModifiers(modifiers...)(event)
				if _, err := cdp.Call(ctx, tab, input.DispatchKeyEvent, *event); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}

// fill types over what a control holds. In a menu, that picks the entry which starts so.
func (b *browser) fill(name, text string) {
	b.t.Helper()
	evaluate[bool](b, `((control) => (control.focus(), control.select?.(), true))(`+control(name)+`)`)
	b.press(text)
}

func (b *browser) valueOf(name string) string {
	b.t.Helper()
	return evaluate[string](b, control(name)+".value")
}

func (b *browser) shows(text string) bool {
	b.t.Helper()
	return strings.Contains(strings.Join(strings.Fields(evaluate[string](b, "document.body.innerText")), " "), text)
}

func (b *browser) want(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		if !b.shows(text) {
			b.t.Fatalf("want %q", text)
		}
	}
}

// look checks that the screen fits its window and labels its controls. With SCREENSHOTS set to a folder, it saves pictures there.
func (b *browser) look(name string) {
	b.t.Helper()
	if nameless := evaluate[[]string](b, controls+`.filter(({name}) => !name).map(({control}) => control.outerHTML)`); len(nameless) > 0 {
		b.t.Errorf("on %s, these have no label: %q", name, nameless)
	}
	const overflowing = `[...document.querySelectorAll("html, .forms, .padded" + (document.querySelector(".popup") ? "" : ", .card, .step"))]
		.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.ariaLabel ?? e.className)`
	if parts := evaluate[[]string](b, overflowing); len(parts) > 0 {
		b.t.Errorf("on %s, these are too wide: %q", name, parts)
	}
	for _, scheme := range []string{"dark", "light"} {
		if dir := os.Getenv("SCREENSHOTS"); dir != "" {
			b.do(chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
				_, err := cdp.Call(ctx, tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
				return err
			}))
			picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			if err != nil {
				b.t.Fatal(err)
			}
			b.write(filepath.Join(dir, name+"-"+scheme+".png"), string(picture))
		}
	}
}
