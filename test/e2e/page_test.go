//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

// This file has what the tests of the page share.

// markup would run a script, or at least make an element, if it were taken for HTML.
const markup = `<img src=x onerror="document.title='run'"><b>bold</b>`

// address waits for the verb ui to print it.
func (i *invocation) address() string {
	i.ns.t.Helper()
	return strings.TrimSpace(i.shows("/\n").stdout.String())
}

// serve starts a program that may last as long as the test.
func (ns *namespace) serve(program string, args ...string) *invocation {
	ns.t.Helper()
	served := &invocation{ns: ns, command: command(ns.t.Context(), program, args...)}
	served.command.Stdout, served.command.Stderr = &served.stdout, &served.stderr
	ns.t.Cleanup(func() { _ = served.command.Wait() }) // The test's end has killed it.
	return served.start()
}

// page serves the test's namespace, and returns the address.
func (ns *namespace) page(flags ...string) string {
	ns.t.Helper()
	return ns.serve("kubectl", append([]string{"runengine", "ui", "--namespace", ns.name}, flags...)...).address()
}

func (ns *namespace) enginePage(page, name string) string {
	return page + "engine?namespace=" + ns.name + "&name=" + name
}

func buttonTo(action string) string { return fmt.Sprintf(`[data-ask^="ask/%s?"]`, action) }

// ask presses an action's button, and reads what it will do. A dialog does not wait for slow reads, so it asks again after one that has done without any.
func ask(tab *browser.Tab, action string, saying ...string) *browser.Tab {
	tab.Eventually("the dialog to say what the test expects, or all that it can", func() error {
		shown := tab.Press(buttonTo(action)).Shows("dialog[open]")
		if !strings.Contains(shown, "could not be checked") || browser.HasInOrder(shown, saying) {
			return nil
		}
		tab.Type("\x1b")
		return fmt.Errorf("it shows:\n%s", shown)
	})
	tab.Shows("dialog[open]", saying...)
	return tab
}

// confirm asks, and says yes.
func confirm(tab *browser.Tab, action string, saying ...string) {
	ask(tab, action, saying...).Press("dialog [type=submit]")
}

// download returns what a link would save, and under which name.
func download(t *testing.T, tab *browser.Tab, selector string) (name, content string) {
	t.Helper()
	call, err := http.NewRequestWithContext(t.Context(), http.MethodGet, browser.Evaluate[string](tab, fmt.Sprintf("document.querySelector(%q).href", selector)), nil)
	expect.NoError(t, err)
	answer, err := http.DefaultClient.Do(call)
	expect.NoError(t, err)
	defer answer.Body.Close()
	saved, err := io.ReadAll(answer.Body)
	expect.NoError(t, err)
	_, disposition, _ := mime.ParseMediaType(answer.Header.Get("Content-Disposition")) // A refusal has no name.
	return disposition["filename"], string(saved)
}

func wantDownload(t *testing.T, tab *browser.Tab, selector, name, content string) {
	t.Helper()
	gotName, got := download(t, tab, selector)
	expect.Equal(t, "the download", []string{gotName, got}, []string{name, content})
}

// openTab goes to a view of the run that the page is about, or of an engine's latest.
func openTab(tab *browser.Tab, name string) *browser.Tab {
	return tab.Press(fmt.Sprintf(`.tabs a[href*="tab=%s"]:not([rel])`, name))
}

func wantPhoneFit(t *testing.T, tab *browser.Tab) {
	t.Helper()
	const outside = "[...document.querySelectorAll('main :is(a, button, select)')].filter(e => e.getBoundingClientRect().right > innerWidth).map(e => e.textContent)"
	tab.Resize(375, 700)
	expect.Equal(t, "the page fits a phone", browser.Evaluate[bool](tab, "document.documentElement.scrollWidth <= innerWidth"), true)
	expect.Equal(t, "controls beyond a phone's edge", browser.Evaluate[[]string](tab, outside), []string{})
	tab.Resize(1280, 800)
}

func wantNoMarkup(t *testing.T, tab *browser.Tab) {
	t.Helper()
	expect.Equal(t, "elements made from text", browser.Evaluate[int](tab, "document.querySelectorAll('main :is(img, b), dialog :is(img, b)').length"), 0)
}
