// Package runlog reads a run's log for the page: as lines to show, and as each container's own bytes to save.
package runlog

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// Choice is a part of a run's log. What is empty stands for all, and for the runner among the containers.
type Choice struct {
	Run             cluster.RunRef
	Step, Container string
	// Worker is an index.
	Worker string
}

func (c Choice) isOfSameLogs(other Choice) bool {
	return c.Run == other.Run && c.Container == other.Container
}

// covers goes by the step and the worker.
func (c Choice) covers(part Choice) bool {
	return (c.Step == "" || c.Step == part.Step) && (c.Worker == "" || c.Worker == part.Worker)
}

// Kind is a class of the style sheet.
type Kind string

// The kinds of line. The last two are our own.
const (
	Runner   Kind = ""
	Teardown Kind = "teardown"
	Note     Kind = "note"
	Warning  Kind = "alert"
)

// Line is one row of text.
type Line struct {
	Kind Kind   `json:"kind,omitempty"`
	Text string `json:"text"`
}

// LinesAtOnce is also how far the reading of a log can be ahead of the browser.
const LinesAtOnce = 4096

// Source is the follow.Listener that hands a run's log to one reader. lines is never closed, since
// a copy can outlast the following; ended gets the result once all lines are in it.
type Source struct {
	// lines is nil if nobody wants them.
	lines   chan Line
	ended   chan error
	left    <-chan struct{}
	reading *reading
}

// Follow reads every attempt and teardown of the run until the context ends, and keeps their bytes for a download.
func (k *Keeper) Follow(ctx context.Context, client *cluster.Client, choice Choice) *Source {
	source := &Source{lines: make(chan Line, LinesAtOnce), ended: make(chan error, 1), left: ctx.Done(), reading: k.newReading(ctx, choice)}
	go func() {
		err := source.read(ctx, client, choice, source.reading)
		if err == nil && ctx.Err() == nil {
			source.reading.noteEnd()
		}
		source.ended <- err
	}()
	return source
}

func (s *Source) read(ctx context.Context, client *cluster.Client, choice Choice, tap follow.Tap) error {
	client = client.In(choice.Run.Engine.Namespace).Telling(s)
	run, err := client.RunAt(ctx, choice.Run)
	if err != nil {
		return err
	}
	log := &follow.RunLog{Listener: s, Tap: tap, All: true, Step: choice.Step, Container: choice.Container}
	if index, chosen := cluster.ParseIndex(choice.Worker); chosen {
		log.Worker = &index
	}
	if !run.IsPresent() {
		_, err := client.CopyPastLog(ctx, run, log)
		return err
	}
	engine := run.Engine
	if err := cluster.ChooseLogs(log, &engine.Spec, &engine.Status); err != nil {
		return err
	}
	log.Pods, log.Records = client.Pods, client.RecordsOf(engine)
	if engine.Status.Record != nil {
		// It knows pods that the status has forgotten. If it cannot be read, that is said once a log is needed from it.
		if known, _ := log.Records(ctx, run.Number); known != nil {
			log.AddRecord(known)
		}
	}
	if err := log.ListPods(ctx, engine); err != nil {
		return err
	}
	if s.lines == nil {
		log.CopySoFar(ctx, &engine.Status, run.Number)
		return nil
	}
	f := follow.New(client.Engines, engine, follow.LatestRun(engine), s)
	f.Log, f.ManagerTimeout = log, 0
	if err := f.Follow(ctx); err != nil {
		return err
	}
	if outcome := f.Outcome; outcome != nil {
		s.News(outcome.Phase, fmt.Sprintf("%s: %s", outcome.Reason, outcome.Message))
	}
	return f.OutcomeErr
}

// Next waits for some lines. With the last of them it reports the end, and its cause if that is a failure.
func (s *Source) Next() (lines []Line, last bool, err error) {
	select {
	case line := <-s.lines:
		lines = append(lines, line)
	case err = <-s.ended:
		last = true
	case <-s.left:
		return nil, true, context.Canceled
	}
	for range len(s.lines) {
		lines = append(lines, <-s.lines)
	}
	return lines, last, err
}

// Incomplete reports whether some of what the pods have written is known to be missing from the lines.
func (s *Source) Incomplete() bool {
	s.reading.keeper.mu.Lock()
	defer s.reading.keeper.mu.Unlock()
	return len(s.reading.lacksPods) > 0 || slices.ContainsFunc(s.reading.pods, func(pod *podBytes) bool { return len(pod.lacks) > 0 })
}

func (s *Source) add(kind Kind, text string) {
	if s.lines == nil {
		return
	}
	select {
	case s.lines <- Line{kind, shown(text)}:
	case <-s.left:
	}
}

var terminalCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// shown drops a terminal's colours, and puts what a carriage return would overwrite side by side.
func shown(line string) string {
	line = strings.TrimRight(line, "\r\n")
	if strings.ContainsAny(line, "\x1b\r\n") {
		line = strings.NewReplacer("\r", " ", "\n", " ").Replace(terminalCodes.ReplaceAllString(line, ""))
	}
	return text.Printable(line)
}

// RunnerLine is for follow.Listener, as are the rest.
func (s *Source) RunnerLine(line []byte) { s.add(Runner, string(line)) }

// TeardownLine adds a line.
func (s *Source) TeardownLine(line []byte) { s.add(Teardown, string(line)) }

// Note adds a line of ours.
func (s *Source) Note(message string) { s.add(Note, message) }

// Warn adds a line of ours that stands out.
func (s *Source) Warn(message string) { s.add(Warning, message) }

// News adds a note.
func (s *Source) News(phase v1alpha1.Phase, message string) { s.Note(string(phase) + ": " + message) }

// Quote adds a note for each line.
func (s *Source) Quote(output string) {
	for line := range strings.Lines(output) {
		s.Note(line)
	}
}

// Progress is left to the page, which shows the phase already.
func (*Source) Progress(v1alpha1.Phase, time.Duration, describe.Progress) {}
