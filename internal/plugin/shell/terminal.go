package shell

import (
	"context"
	"os"
	"time"

	"golang.org/x/term"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/tools/remotecommand"

	"github.com/runengine/runengine/internal/plugin/follow"
)

// resizePoll stands in for SIGWINCH, which Windows lacks.
const resizePoll = 250 * time.Millisecond

// terminal has the user's file descriptors.
type terminal struct{ in, out int }

// terminalOf reports false if either stream is redirected, since a terminal would change the bytes that pass.
func terminalOf(streams genericiooptions.IOStreams) (terminal, bool) {
	in, inIsFile := streams.In.(*os.File)
	out, outIsFile := streams.Out.(*os.File)
	if !inIsFile || !outIsFile {
		return terminal{}, false
	}
	t := terminal{int(in.Fd()), int(out.Fd())}
	return t, term.IsTerminal(t.in) && term.IsTerminal(t.out)
}

// makeRaw hands every key to the pod, Ctrl-C too.
func (t terminal) makeRaw() (restore func(), _ error) {
	before, err := term.MakeRaw(t.in)
	// That fails only for a terminal that is gone.
	return func() { _ = term.Restore(t.in, before) }, err
}

// sizes are those that a terminal takes, until ctx ends.
type sizes struct {
	terminal
	ctx  context.Context
	last remotecommand.TerminalSize
}

// Next waits for another size. It returns nil at the end.
func (s *sizes) Next() *remotecommand.TerminalSize {
	for {
		width, height, err := term.GetSize(s.out)
		if size := (remotecommand.TerminalSize{Width: uint16(width), Height: uint16(height)}); err == nil && size != s.last {
			s.last = size
			return &size
		}
		if !follow.Pause(s.ctx, resizePoll) {
			return nil
		}
	}
}
