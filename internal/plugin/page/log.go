package page

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	// maxShownLine is in bytes. A download has the whole line.
	maxShownLine = 4096
	// gatherDelay lets a trickle of lines share an event.
	gatherDelay = 20 * time.Millisecond
)

type logTab struct {
	Key                               types.NamespacedName
	Run                               int32
	NamedRun, Step, Worker, Container string
	Steps                             []string
	Workers                           []workerChoice
	Source, Download                  string
}

// logTabOf takes nil for an engine that is gone, and then 0 for its latest run.
func logTabOf(key types.NamespacedName, engine *v1alpha1.RunEngine, run int32, steps []string, query url.Values) *logTab {
	tab := &logTab{
		Key: key, Run: run, Steps: steps, NamedRun: query.Get("run"), Step: query.Get("step"), Worker: query.Get("worker"), Container: query.Get("container"),
	}
	choice := []string{"run", fmt.Sprint(run), "step", tab.Step, "worker", tab.Worker, "container", tab.Container}
	tab.Download = addressOf("log.txt", key, choice...)
	if engine != nil {
		// The page begins the log anew when its address changes, as it must for a new engine of the same name.
		choice = append(choice, "uid", string(engine.UID))
		tab.Workers = workerChoices(engine, run, tab.Step, numberIn(query, "worker"))
	}
	tab.Source = addressOf("log", key, choice...)
	return tab
}

// streamLog ends with the event "end", or with "lost" for a failure that may pass: then the browser asks again.
func (s *Server) streamLog(w http.ResponseWriter, r *http.Request) {
	if err := beginEvents(w); err != nil {
		return
	}
	source := s.openLog(r.Context(), r.URL.Query(), true)
	for {
		lines, last, failure := source.next()
		lost := failure != nil && (mayPass(failure) || s.outage() != nil)
		if failure != nil && !lost {
			lines = append(lines, logLine{warningLine, sentence(failure)})
		}
		for i := range lines {
			lines[i].Text = shownLine(lines[i].Text)
		}
		if len(lines) > 0 && sendEvent(w, "lines", lines) != nil {
			return
		}
		switch {
		case lost:
			_ = sendEvent(w, "lost", sentence(failure)) // The stream ends either way.
			return
		case last:
			_ = sendEvent(w, "end", true) // The stream ends either way.
			return
		case len(lines) < linesPerEvent/4:
			follow.Pause(r.Context(), gatherDelay)
		}
	}
}

// mayPass is false for our own errors, such as that there is no such run.
func mayPass(err error) bool {
	_, unreachable := errors.AsType[*url.Error](err)
	_, fromCluster := errors.AsType[*apierrors.StatusError](err)
	return unreachable || fromCluster && isOutage(err)
}

var terminalCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// shownLine drops a terminal's colours, and puts what a carriage return would overwrite side by side.
func shownLine(line string) string {
	line = strings.TrimRight(line, "\r\n")
	if len(line) > maxShownLine {
		line = line[:maxShownLine] + "… (the download has the rest)"
	}
	if strings.ContainsAny(line, "\x1b\r\n") {
		line = strings.NewReplacer("\r", " ", "\n", " ").Replace(terminalCodes.ReplaceAllString(line, ""))
	}
	return text.Printable(line)
}

// downloadLog gives the runner's lines byte for byte, and marks all others.
func (s *Server) downloadLog(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	source := s.openLog(r.Context(), query, false)
	lines, last, err := source.next()
	if err != nil && len(lines) == 0 {
		http.Error(w, sentence(err), http.StatusNotFound)
		return
	}
	beginDownload(w, fmt.Sprintf("%s-%s.log", query.Get("name"), cmp.Or(query.Get("run"), "latest")))
	file := bufio.NewWriter(w)
	defer file.Flush()
	for midLine := false; ; lines, last, err = source.next() {
		if err != nil {
			lines = append(lines, logLine{warningLine, sentence(err)})
		}
		for _, line := range lines {
			if midLine && line.Kind != runnerLine {
				fmt.Fprintln(file)
			}
			saved := savedLine(line)
			fmt.Fprint(file, saved)
			midLine = !strings.HasSuffix(saved, "\n")
		}
		if last {
			return
		}
	}
}

func savedLine(line logLine) string {
	switch line.Kind {
	case runnerLine:
		return line.Text
	case teardownLine:
		return "teardown | " + line.Text
	default:
		return "[runengine: " + strings.TrimSuffix(line.Text, "\n") + "]\n"
	}
}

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
func (s *Server) openLog(ctx context.Context, query url.Values, follows bool) *logSource {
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
	log := &follow.RunLog{Listener: l, All: true, Step: query.Get("step"), Worker: numberIn(query, "worker"), Container: query.Get("container")}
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

func (l *logSource) Quote(output string) {
	for line := range strings.Lines(output) {
		l.Note(line)
	}
}

// Progress is left to the page, which shows the phase already.
func (*logSource) Progress(v1alpha1.Phase, time.Duration, describe.Progress) {}
