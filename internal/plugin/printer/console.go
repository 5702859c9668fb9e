// Package printer lays out what the verbs show on a terminal or write to a pipe. It knows no flag, and makes no API call.
package printer

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/junit"
)

const (
	eraseLine = "\r\x1b[K"
	// Between these, a terminal cuts a line that is too long. Only its last row could be erased otherwise.
	stopWrapping, wrapAgain = "\x1b[?7l", "\x1b[?7h"
)

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// Console is the follow.Listener that keeps stdout for the runner's log, and says all else
// on stderr. On a terminal it holds a line of live progress below both.
type Console struct {
	out, errOut io.Writer
	palette     palette
	// Connection goes into each command that a message suggests.
	Connection describe.Connection
	// live needs both streams on the terminal: a program behind a pipe would write over the line.
	live bool
	// A log reaches a pipe as it is, and a terminal as text.
	outIsTerminal, errOutIsTerminal bool

	// whole is the console that this one writes to, if it is about one subject among several.
	whole   *Console
	subject string

	mu                        sync.Mutex
	frame                     int
	drawn, midLine, outFailed bool

	// lastOutput ends with what a JUnit report has of the runner's log. Its lock is not held during a write, which can block.
	tailMu     sync.Mutex
	lastOutput []byte
}

// NewConsole asks each stream whether it is a terminal.
func NewConsole(streams genericiooptions.IOStreams) *Console {
	colour := printers.AllowsColorOutput(streams.ErrOut)
	return &Console{
		out: streams.Out, errOut: streams.ErrOut, palette: palette(colour), live: colour && printers.IsTerminal(streams.Out),
		outIsTerminal: printers.IsTerminal(streams.Out), errOutIsTerminal: printers.IsTerminal(streams.ErrOut),
	}
}

// About is for one of several engines that are followed side by side, without their logs. Its messages begin with the subject.
func (c *Console) About(subject string) *Console {
	return &Console{whole: c, subject: subject + ": ", palette: c.palette, Connection: c.Connection}
}

// RunnerLine goes to stdout.
func (c *Console) RunnerLine(line []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	c.keep(line)
	if c.outIsTerminal {
		line = forTerminal(line)
	}
	if _, err := c.out.Write(line); err != nil && !c.outFailed {
		// The run matters more than its log, so the following goes on.
		c.outFailed = true
		fmt.Fprintln(c.errOut, "Warning: the log cannot be written:", err)
	}
	c.midLine = !bytes.HasSuffix(line, []byte("\n"))
}

func (c *Console) keep(line []byte) {
	const kept = junit.MaxLogBytes + 1 // One more, so that the report marks the cut.
	c.tailMu.Lock()
	defer c.tailMu.Unlock()
	c.lastOutput = append(c.lastOutput, line[max(len(line)-kept, 0):]...)
	if len(c.lastOutput) > 2*kept {
		c.lastOutput = append(c.lastOutput[:0], c.lastOutput[len(c.lastOutput)-kept:]...)
	}
}

// LogTail is the end of the output that has been shown.
func (c *Console) LogTail() string {
	c.tailMu.Lock()
	defer c.tailMu.Unlock()
	return string(c.lastOutput)
}

// LostOutput reports whether a line of the log could not be written.
func (c *Console) LostOutput() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.outFailed
}

// TeardownLine goes to stderr, under a prefix.
func (c *Console) TeardownLine(line []byte) {
	if c.errOutIsTerminal {
		line = forTerminal(line)
	}
	c.println(c.palette.paint(faint, "teardown | ") + strings.TrimSuffix(string(line), "\n"))
}

// News has the phase in a column of its own.
func (c *Console) News(phase v1alpha1.Phase, message string) {
	c.println(c.palette.paint(colourOf(phase), fmt.Sprintf("%-11s", describe.OneLine(string(phase)))) + " " + c.safe(message))
}

func (c *Console) safe(message string) string {
	return describe.OneLine(c.subject + c.Connection.InCommands(message))
}

// Note is a plain line.
func (c *Console) Note(message string) {
	c.println(c.safe(message))
}

// Warn is a line that is marked as a warning.
func (c *Console) Warn(message string) {
	c.println(c.palette.paint(yellow, "Warning:") + " " + c.safe(message))
}

// HandleWarningHeader shows the API server's warnings.
func (c *Console) HandleWarningHeader(_ int, _, message string) {
	c.Warn(message)
}

// Quote indents output.
func (c *Console) Quote(output string) {
	c.println("  " + strings.Join(describe.SafeLines(output), "\n  "))
}

// QuoteTails follows an outcome that needs explaining. followed is true if the runner's log and the teardown's have been shown.
func (c *Console) QuoteTails(tails describe.LogTails, phase v1alpha1.Phase, followed bool) {
	switch {
	case phase != v1alpha1.PhaseFailed:
	case tails.Container != "":
		c.quoteTail("The last output of container "+tails.Container+":", tails.Work)
	case !followed:
		c.quoteTail("The runner's last output:", tails.Work)
	}
	c.quoteTail("The guard's last output:", tails.Guard)
	if followed {
		return
	}
	c.quoteTail("The teardown's last output:", tails.Teardown)
	if tails.Problem != "" {
		c.Note(tails.Problem)
	}
}

func (c *Console) quoteTail(heading, tail string) {
	if lines := describe.Tail(tail); len(lines) > 0 {
		c.Note(heading)
		c.Quote(strings.Join(lines, "\n"))
		c.keep([]byte(tail))
	}
}

// Fail shows an error, with its line breaks.
func (c *Console) Fail(err error) {
	c.println(c.palette.paint(red, "error:") + " " + strings.Join(describe.SafeLines(c.subject+c.Connection.InCommands(describe.Error(err))), "\n"))
}

func (c *Console) println(line string) {
	if c.whole != nil {
		c.whole.println(line)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	if c.midLine {
		line, c.midLine = "\n"+line, false
	}
	fmt.Fprintln(c.errOut, line)
}

// Progress redraws the live line.
func (c *Console) Progress(phase v1alpha1.Phase, elapsed time.Duration, progress describe.Progress) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.live || c.midLine {
		return
	}
	c.frame, c.drawn = (c.frame+1)%len(spinner), true
	line := fmt.Sprintf("%c %s %s", spinner[c.frame], describe.OneLine(string(phase)), duration.HumanDuration(elapsed))
	line = c.palette.paint(faint, line+text.OnlyIf(progress.Step != "", ", step "+describe.OneLine(progress.Step)))
	if progress.Total > 0 {
		line += fmt.Sprintf(" %s %d/%d, %d running", c.palette.bar(progress), progress.Succeeded+progress.Failed, progress.Total, progress.Running)
		if progress.Failed > 0 {
			line += ", " + c.palette.paint(red, describe.OneLine(fmt.Sprintf("%d failed: %s", progress.Failed, progress.FailedNames)))
		}
	}
	if progress.Total > 0 || progress.Step != "" {
		line = stopWrapping + line + wrapAgain
	}
	fmt.Fprint(c.errOut, eraseLine, line)
}

// EndProgress takes the live line away.
func (c *Console) EndProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
}

func (c *Console) erase() {
	if c.drawn {
		fmt.Fprint(c.errOut, eraseLine)
		c.drawn = false
	}
}

var harmlessCode = regexp.MustCompile(`\x1b\[[0-9;]*m|\r`)

// forTerminal leaves a line of a log its colours and carriage returns, which reach no further
// than that line, and replaces all else that could drive a terminal.
func forTerminal(line []byte) []byte {
	line, ended := bytes.CutSuffix(line, []byte("\n"))
	var safe []byte
	done := 0
	for _, code := range harmlessCode.FindAllIndex(line, -1) {
		safe = append(append(safe, text.Printable(string(line[done:code[0]]))...), line[code[0]:code[1]]...)
		done = code[1]
	}
	safe = append(safe, text.Printable(string(line[done:]))...)
	if bytes.ContainsRune(safe, '\x1b') {
		safe = append(safe, "\x1b[0m"...)
	}
	if ended {
		safe = append(safe, '\n')
	}
	return safe
}
