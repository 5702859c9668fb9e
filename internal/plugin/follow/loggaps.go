package follow

import (
	"bytes"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/runengine/runengine/internal/model/text"
)

// A kubelet rotates a log by starting a new file, and serves only the newest. A stream that is
// open meanwhile may go over to that file, skip part of the old one, repeat the new one, or stay
// on the old one for good, and says nothing. A file can be told only by its first line.
const (
	// rotationSize is a kubelet's default, and minRotationSize the least that is looked out for.
	rotationSize    = 10 << 20
	minRotationSize = 1 << 20
	// lineOverhead is what a line takes in the file besides its text.
	lineOverhead = len("2006-01-02T15:04:05.000000000Z stdout F ")

	// A stream that is opened within promptOpening of the container's start is as early as any can be.
	promptOpening = 5 * time.Second
	// promptOutput allows for a busy node, and for a start time that is rounded down to a second.
	promptOutput = 3 * time.Second
	// minPaceSpan keeps one large write from passing for a flood.
	minPaceSpan = 250 * time.Millisecond

	// pipeSize is how far a container can write ahead of its runtime without waiting for it.
	pipeSize = 64 << 10

	maxQuotedLine = 60
)

// stampedLine is a line of a log, with the time at which the node took it.
type stampedLine struct {
	stamp time.Time
	text  []byte
}

func (l stampedLine) String() string {
	return fmt.Sprintf(`the line "%s" of %s`, text.Line(string(bytes.TrimSpace(l.text)), maxQuotedLine), l.stamp.UTC().Format("2006-01-02T15:04:05.000Z"))
}

// gapFinder names the places where the node may have lost lines.
type gapFinder struct {
	warn func(gap string)
	// started and finished are the container's, where known. Streams have been open since opened.
	started, finished, opened time.Time

	// first began the file that is being read, and last was read last.
	first, last stampedLine
	fileSize    int
	// lastSecond is the text that came in the same second as last, and secondBefore in the one before.
	lastSecond, secondBefore int
	// startInDoubt is true until a gap before the log's first line is named, or can no longer be found.
	startInDoubt bool
	endNamed     bool

	// These are shared with the goroutine that looks at the node's newest file.
	logSize    atomic.Int64
	fileStart  atomic.Pointer[time.Time]
	newestFile atomic.Pointer[stampedLine]
}

// mayRotate is false for a log that is too short for it.
func (g *gapFinder) mayRotate() bool {
	return g.logSize.Load() >= minRotationSize
}

// newerFile is the first line of a file that is known to follow the one being read, or nil.
func (g *gapFinder) newerFile() *stampedLine {
	if head, start := g.newestFile.Load(), g.fileStart.Load(); head != nil && start != nil && head.stamp.After(*start) {
		return head
	}
	return nil
}

// startsOver reports whether the stream has gone back to the top of its file.
func (g *gapFinder) startsOver(line stampedLine) bool {
	return line.stamp.Equal(g.first.stamp) && g.last.stamp.After(line.stamp) && bytes.HasPrefix(line.text, g.first.text)
}

// add takes each new line. placeLost is true if its stream did not repeat the line before.
func (g *gapFinder) add(line stampedLine, placeLost bool) {
	switch head := g.newerFile(); {
	case g.fileStart.Load() == nil:
		g.beginFile(line)
		g.startInDoubt = true
	case placeLost, head != nil && g.last.stamp.Before(head.stamp) && !line.stamp.Before(head.stamp):
		g.beginFile(line)
		g.warnOfRotation(fmt.Sprintf("after %s and before %s", g.last, line))
	}
	switch line.stamp.Unix() - g.last.stamp.Unix() {
	case 0, -1:
	case 1:
		g.secondBefore, g.lastSecond = g.lastSecond, 0
	default:
		g.secondBefore, g.lastSecond = 0, 0
	}
	g.lastSecond += len(line.text)
	size := lineOverhead + len(line.text)
	g.last, g.fileSize = line, g.fileSize+size
	g.logSize.Add(int64(size))
	if g.startInDoubt && g.startMayBeLost(g.first.stamp) {
		g.startInDoubt = false
		g.warn(fmt.Sprintf("may lack its start: the node keeps nothing before %s. If the container wrote earlier, the node has rotated that away.", g.first))
	}
}

// catchUp names a rotation that the stream had passed before it was known.
func (g *gapFinder) catchUp() {
	if head := g.newerFile(); head != nil && !g.last.stamp.Before(head.stamp) {
		g.beginFile(*head)
		g.warnOfRotation("before " + head.String())
	}
}

func (g *gapFinder) warnOfRotation(place string) {
	g.warn("was rotated by the node, so lines may be missing " + place + ".")
}

func (g *gapFinder) beginFile(line stampedLine) {
	g.first, g.fileSize, g.startInDoubt = line, 0, false
	g.fileStart.Store(&line.stamp)
}

// startMayBeLost can only weigh the signs: a file that was rotated before the first stream leaves no trace.
func (g *gapFinder) startMayBeLost(firstLine time.Time) bool {
	if g.started.IsZero() || g.opened.IsZero() {
		return false
	}
	unseen := min(firstLine.Sub(g.started), g.opened.Sub(g.started))
	if g.opened.Sub(g.started) > promptOpening && unseen > promptOutput {
		return true
	}
	// At half the size, since the pace is not steady.
	pace := float64(g.fileSize) / max(g.last.stamp.Sub(g.first.stamp), minPaceSpan).Seconds()
	return pace*unseen.Seconds() >= rotationSize/2
}

// finish names what may be missing at the end. placeLost is as for add, and
// confirmed is false if the node had dropped the log before a last look at it.
func (g *gapFinder) finish(placeLost, confirmed bool) {
	g.catchUp()
	end := g.finished
	if end.IsZero() {
		end = g.opened
	}
	switch empty := g.fileStart.Load() == nil; {
	case empty && g.startMayBeLost(end):
		g.warn("is empty on the node. If the container wrote anything, the node has rotated it away.")
	case empty:
	case placeLost || g.newerFile() != nil:
		g.endNamed = true
		g.warnOfRotation("after " + g.last.String())
	case !confirmed && g.fileSize >= rotationSize:
		g.warn(fmt.Sprintf("is gone, and was long enough to be rotated, so lines may be missing around %s.", g.last))
	}
}

// checkExit names a burst that lasted until the container finished. containerd drops what it has not yet stored by then.
func (g *gapFinder) checkExit(finished time.Time) {
	if !g.endNamed && !finished.IsZero() && !g.last.stamp.Before(finished) && g.lastSecond+g.secondBefore >= pipeSize {
		g.warn(fmt.Sprintf("ends in a burst, which a container runtime can cut short at the exit, so lines may be missing after %s.", g.last))
	}
}
