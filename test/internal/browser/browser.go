// Package browser drives a headless Chromium for the tests of the plugin's page.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/runengine/runengine/internal/testing/expect"
)

// Tab is the one tab of a browser that ends with the test. Its methods fail that test.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mu     sync.Mutex
	faults []string
}

func findProgram(t testing.TB) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("none of %v is on PATH: install Chromium", names)
	return ""
}

// Start fails the test at its end if a script has thrown, or the content security policy has had to refuse something.
func Start(t testing.TB) *Tab {
	t.Helper()
	// chromedp turns the sandbox off only for root, for whom Chromium does not start with it.
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(findProgram(t)), chromedp.StartTimeout(expect.Timeout),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		// The browser's own services look up no name.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, endProgram := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	tab := &Tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		// Only a browser that closes by itself removes its folder from /tmp.
		closing, cancel := context.WithTimeout(ctx, expect.Timeout)
		defer cancel()
		_ = chromedp.Cancel(closing) // It is killed otherwise.
		closeTab()
		endProgram()
		expect.Equal(t, "faults in the browser", tab.TakeFaults(), nil)
	})
	expect.NoError(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)))
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				tab.mu.Lock()
				tab.faults = append(tab.faults, message.Text)
				tab.mu.Unlock()
			}
		}
	}()
	return tab
}

// TakeFaults returns those since the last call.
func (tab *Tab) TakeFaults() (faults []string) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	faults, tab.faults = tab.faults, nil
	return faults
}

func try[Result any](tab *Tab, action chromedp.Action[Result]) (Result, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, expect.Timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[Result any](tab *Tab, action chromedp.Action[Result]) Result {
	tab.t.Helper()
	result, err := try(tab, action)
	expect.NoError(tab.t, err)
	return result
}

func (tab *Tab) describe() string {
	page, _ := try(tab, chromedp.Evaluate[string](`location + ":\n" + document.body.innerText`)) // A page that is loading has no text.
	return page
}

// Evaluate returns the value of a JavaScript expression, or of the promise that it makes.
func Evaluate[Result any](tab *Tab, expression string) Result {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[Result](expression, chromedp.EvalAwaitPromise))
}

// Open returns once the document has loaded, which is before its content has come.
func (tab *Tab) Open(address string) *Tab {
	tab.t.Helper()
	run(tab, chromedp.Navigate(address))
	return tab
}

// Shows waits until the first element for a CSS selector has all these texts, in this order, and returns its whole text.
func (tab *Tab) Shows(selector string, texts ...string) (shown string) {
	tab.t.Helper()
	expect.Eventually(tab.t, fmt.Sprintf("%s to show %q", selector, texts), func() (err error) {
		shown, err = try(tab, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).innerText", selector)))
		if err != nil {
			return fmt.Errorf("there is no such element at %s", tab.describe())
		}
		return expect.That(HasInOrder(shown, texts), "it shows:\n%s", shown)
	})
	return shown
}

// HasInOrder reports whether the texts follow each other in what is shown.
func HasInOrder(shown string, texts []string) bool {
	for _, text := range texts {
		_, rest, found := strings.Cut(shown, text)
		if !found {
			return false
		}
		shown = rest
	}
	return true
}

// Eventually is expect.Eventually for the tab's test.
func (tab *Tab) Eventually(what string, check func() error) {
	tab.t.Helper()
	expect.Eventually(tab.t, what, check)
}

// Await waits until a JavaScript expression is true.
func (tab *Tab) Await(expression string) {
	tab.t.Helper()
	expect.Eventually(tab.t, expression, func() error {
		holds, err := try(tab, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if holds {
			return nil
		}
		return errors.Join(err, fmt.Errorf("it is false at %s", tab.describe()))
	})
}

// Focus waits for an element that can take the focus, and gives it that.
func (tab *Tab) Focus(selector string) *Tab {
	tab.t.Helper()
	tab.Await(fmt.Sprintf("(e => (e.focus(), e === document.activeElement))(document.querySelector(%q))", selector))
	return tab
}

// Type presses keys where the focus is.
func (tab *Tab) Type(keys string) *Tab {
	tab.t.Helper()
	run(tab, chromedp.KeyEvent(keys))
	return tab
}

// Paste inserts a text all at once where the focus is.
func (tab *Tab) Paste(text string) *Tab {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, input.InsertText, input.InsertTextParams{Text: text})
	expect.NoError(tab.t, err)
	return tab
}

// Choose picks the option of a select that has this value.
func (tab *Tab) Choose(selector, value string) *Tab {
	tab.t.Helper()
	tab.Await(fmt.Sprintf("(e => (e.value = %q, e.value === %[1]q && e.dispatchEvent(new Event('input', {bubbles: true}))))(document.querySelector(%q))", value, selector))
	return tab
}

// Press uses a button or a link by keyboard, which a page that is changing cannot make miss.
func (tab *Tab) Press(selector string) *Tab {
	tab.t.Helper()
	return tab.Focus(selector).Type("\r")
}

// Resize takes CSS pixels.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	run(tab, chromedp.EmulateViewport(width, height))
}

// Prefer sets the system's colour scheme to "light" or "dark".
func (tab *Tab) Prefer(scheme string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	expect.NoError(tab.t, err)
}

// Screenshot is a PNG of what is in sight.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	return run(tab, chromedp.CaptureScreenshot())
}
