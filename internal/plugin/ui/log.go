package ui

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

const (
	// maxShownLine is in bytes. A download has the whole line.
	maxShownLine = 4096
	// gatherDelay lets a trickle of lines share an event.
	gatherDelay = 20 * time.Millisecond
)

type logTab struct {
	Key                         types.NamespacedName
	Run                         int32
	NamedRun, Worker, Container string
	Workers                     []string
	Source, Download            string
}

// logTabOf takes nil for an engine that is gone, and then 0 for its latest run.
func logTabOf(key types.NamespacedName, engine *v1alpha1.RunEngine, run int32, query url.Values) *logTab {
	tab := &logTab{Key: key, Run: run, NamedRun: query.Get("run"), Worker: query.Get("worker"), Container: query.Get("container")}
	choice := []string{"run", fmt.Sprint(run), "worker", tab.Worker, "container", tab.Container}
	tab.Download = addressOf("log.txt", key, choice...)
	if engine != nil {
		// The page begins the log anew when its address changes, as it must for a new engine of the same name.
		choice = append(choice, "uid", string(engine.UID))
		for i := range cluster.WorkersOf(engine) {
			tab.Workers = append(tab.Workers, fmt.Sprint(i))
		}
	}
	tab.Source = addressOf("log", key, choice...)
	return tab
}

// streamLog ends with the event "end", or with "lost" for a failure that may pass: then the browser asks again.
func (s *site) streamLog(w http.ResponseWriter, r *http.Request) {
	events, err := beginEvents(w)
	if err != nil {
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
		if len(lines) > 0 && sendEvent(events, "lines", lines) != nil {
			return
		}
		switch {
		case lost:
			_ = sendEvent(events, "lost", sentence(failure)) // The stream ends either way.
			return
		case last:
			_ = sendEvent(events, "end", true) // The stream ends either way.
			return
		case len(lines) < linesPerEvent/4:
			pause(r.Context(), gatherDelay)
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
func (s *site) downloadLog(w http.ResponseWriter, r *http.Request) {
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
