package ui

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// lineKind is a class of the style sheet.
type lineKind string

const (
	runnerLine   lineKind = ""
	teardownLine lineKind = "teardown"
	noteLine     lineKind = "note"
	warningLine  lineKind = "alert"
)

// linesPerEvent is also how far the reading of a log can be ahead of the browser.
const linesPerEvent = 4096

type logLine struct {
	Kind lineKind `json:"kind,omitempty"`
	Text string   `json:"text"`
}

// logSource is the follow.Listener that hands a run's log to one reader. lines is never closed, since
// a copy can outlast the following; ended gets the result once all lines are in it.
type logSource struct {
	lines chan logLine
	ended chan error
	left  <-chan struct{}
}

// openLog reads every attempt and teardown of the run in the query, until the context ends.
func (s *site) openLog(ctx context.Context, query url.Values, follows bool) *logSource {
	source := &logSource{lines: make(chan logLine, linesPerEvent), ended: make(chan error, 1), left: ctx.Done()}
	go func() { source.ended <- source.read(ctx, s.client.Telling(source), query, follows) }()
	return source
}

func (l *logSource) read(ctx context.Context, client *cluster.Client, query url.Values, follows bool) error {
	key, err := keyIn(query)
	if err != nil {
		return err
	}
	client = client.In(key.Namespace)
	run, err := client.FindRun(ctx, key.Name, ptr.Deref(numberIn(query, "run"), 0))
	if err != nil {
		return err
	}
	log := &follow.RunLog{Listener: l, All: true, Worker: numberIn(query, "worker"), Container: query.Get("container")}
	if !run.IsPresent() {
		_, err := client.CopyPastLog(ctx, run, log)
		return err
	}
	engine := run.Engine
	if err := cluster.CheckWorker(log.Worker, cluster.WorkersOf(engine)); err != nil {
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
	if !follows {
		log.CopySoFar(ctx, &engine.Status, run.Number)
		return nil
	}
	f := follow.New(client.Engines, engine, follow.LatestRun(engine), l)
	f.Log, f.ManagerTimeout = log, 0
	if err := f.Follow(ctx); err != nil {
		return err
	}
	if outcome := f.Outcome; outcome != nil {
		l.News(outcome.Phase, fmt.Sprintf("%s: %s", outcome.Reason, outcome.Message))
	}
	return f.OutcomeErr
}

// next waits for some lines. With the last of them it reports the end, and its cause if that is a failure.
func (l *logSource) next() (lines []logLine, last bool, err error) {
	select {
	case line := <-l.lines:
		lines = append(lines, line)
	case err = <-l.ended:
		last = true
	case <-l.left:
		return nil, true, context.Canceled
	}
	for range len(l.lines) {
		lines = append(lines, <-l.lines)
	}
	return lines, last, err
}

func (l *logSource) add(kind lineKind, text string) {
	select {
	case l.lines <- logLine{kind, text}:
	case <-l.left:
	}
}

func (l *logSource) RunnerLine(line []byte)   { l.add(runnerLine, string(line)) }
func (l *logSource) TeardownLine(line []byte) { l.add(teardownLine, string(line)) }
func (l *logSource) Note(message string)      { l.add(noteLine, message) }
func (l *logSource) Warn(message string)      { l.add(warningLine, message) }

func (l *logSource) News(phase v1alpha1.Phase, message string) {
	l.Note(string(phase) + ": " + message)
}

func (l *logSource) WarnOf(problem string, cause error) {
	l.Warn(problem + ": " + describe.Error(cause) + ".")
}

func (l *logSource) Quote(output string) {
	for line := range strings.Lines(output) {
		l.Note(line)
	}
}

// Progress is left to the page, which shows the phase already.
func (*logSource) Progress(v1alpha1.Phase, time.Duration) {}
