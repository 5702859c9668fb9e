package cli

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/junit"
)

const eraseLine = "\r\x1b[K"

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// console is the follow.Listener that keeps stdout for the runner's log, and says all else
// on stderr. On a terminal it holds a line of live progress below both.
type console struct {
	out, errOut io.Writer
	palette     palette
	// connection goes into each command that a message suggests.
	connection describe.Connection
	// live needs both streams on the terminal: a program behind a pipe would write over the line.
	live bool
	// A log reaches a pipe as it is, and a terminal as text.
	outIsTerminal, errOutIsTerminal bool

	mu                        sync.Mutex
	frame                     int
	drawn, midLine, outFailed bool

	// lastOutput ends with what a JUnit report has of the runner's log. Its lock is not held during a write, which can block.
	tailMu     sync.Mutex
	lastOutput []byte
}

func newConsole(streams genericiooptions.IOStreams) *console {
	colour := printers.AllowsColorOutput(streams.ErrOut)
	return &console{
		out: streams.Out, errOut: streams.ErrOut, palette: palette(colour), live: colour && printers.IsTerminal(streams.Out),
		outIsTerminal: printers.IsTerminal(streams.Out), errOutIsTerminal: printers.IsTerminal(streams.ErrOut),
	}
}

func (c *console) RunnerLine(line []byte) {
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

func (c *console) keep(line []byte) {
	const kept = junit.MaxLogBytes + 1 // One more, so that the report marks the cut.
	c.tailMu.Lock()
	defer c.tailMu.Unlock()
	if c.lastOutput = append(c.lastOutput, line[max(len(line)-kept, 0):]...); len(c.lastOutput) > 2*kept {
		c.lastOutput = append(c.lastOutput[:0], c.lastOutput[len(c.lastOutput)-kept:]...)
	}
}

func (c *console) logTail() string {
	c.tailMu.Lock()
	defer c.tailMu.Unlock()
	return string(c.lastOutput)
}

func (c *console) lostOutput() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.outFailed
}

func (c *console) TeardownLine(line []byte) {
	if c.errOutIsTerminal {
		line = forTerminal(line)
	}
	c.println(c.palette.paint(faint, "teardown | ") + strings.TrimSuffix(string(line), "\n"))
}

func (c *console) News(phase v1alpha1.Phase, message string) {
	c.println(c.palette.paint(colourOf(phase), fmt.Sprintf("%-11s", describe.OneLine(string(phase)))) + " " + c.safe(message))
}

func (c *console) safe(message string) string {
	return describe.OneLine(c.connection.InCommands(message))
}

func (c *console) Note(message string) {
	c.println(c.safe(message))
}

func (c *console) Warn(message string) {
	c.println(c.palette.paint(yellow, "Warning:") + " " + c.safe(message))
}

func (c *console) WarnOf(problem string, cause error) {
	c.Warn(problem + ": " + describe.Error(cause) + ".")
}

// HandleWarningHeader shows the API server's warnings.
func (c *console) HandleWarningHeader(_ int, _, message string) {
	c.Warn(message)
}

func (c *console) Quote(output string) {
	c.println("  " + strings.Join(describe.SafeLines(output), "\n  "))
}

func (c *console) printError(err error) {
	c.println(c.palette.paint(red, "error:") + " " + strings.Join(describe.SafeLines(c.connection.InCommands(describe.Error(err))), "\n"))
}

func (c *console) println(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	if c.midLine {
		line, c.midLine = "\n"+line, false
	}
	fmt.Fprintln(c.errOut, line)
}

// Progress redraws the live line, which is short so that it never wraps.
func (c *console) Progress(phase v1alpha1.Phase, elapsed time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.live || c.midLine {
		return
	}
	c.frame, c.drawn = (c.frame+1)%len(spinner), true
	line := fmt.Sprintf("%c %s %s", spinner[c.frame], describe.OneLine(string(phase)), duration.HumanDuration(elapsed))
	fmt.Fprint(c.errOut, eraseLine, c.palette.paint(faint, line))
}

func (c *console) endProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
}

func (c *console) erase() {
	if c.drawn {
		fmt.Fprint(c.errOut, eraseLine)
		c.drawn = false
	}
}
