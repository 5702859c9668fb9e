package page

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/page/runlog"
)

// gatherDelay lets a trickle of lines share an event.
const gatherDelay = 20 * time.Millisecond

type logTab struct {
	runlog.Choice
	Steps, Containers []string
	Workers           []workerChoice
	// Find is the search, and OnlyMatches hides the other lines.
	Find        string
	OnlyMatches bool
	// Problem takes the place of a log that the run cannot have.
	Problem          string
	Source, Download string
	// Outage keeps the log from saying that it is following.
	Outage bool
}

func choiceIn(query url.Values) (runlog.Choice, error) {
	run, err := runIn(query)
	return runlog.Choice{Run: run, Step: query.Get("step"), Worker: query.Get("worker"), Container: query.Get("container")}, err
}

// logTabOf takes nil for containers that are not known yet.
func logTabOf(run *shownRun, containers []string, query url.Values) *logTab {
	choice, _ := choiceIn(query) // The run is from the same query.
	tab := &logTab{Choice: choice, Steps: describe.StepsOfRun(run.spec(), run.status), Containers: containers, Find: query.Get("find"), OnlyMatches: query.Has("only")}
	tab.Workers = workerChoices(run, choice.Step, numberIn(query, "worker"))
	chosen := []string{"step", choice.Step, "worker", choice.Worker, "container", choice.Container}
	tab.Source, tab.Download = addressOfRun("log", run.RunRef, chosen...), addressOfRun("log.txt", run.RunRef, chosen...)
	if choice.Container != "" && containers != nil && !slices.Contains(containers, choice.Container) {
		tab.Problem = fmt.Sprintf("Run %d has no log of a container %q. It has %s.", run.Number, choice.Container, text.List(append([]string{"the runner's"}, containers...), len(containers)+1))
	}
	return tab
}

// streamLog ends with the event "end", or with "lost" for a failure that may pass: then the browser asks again.
func (s *Server) streamLog(w http.ResponseWriter, r *http.Request) {
	choice, err := choiceIn(r.URL.Query())
	if err != nil {
		http.Error(w, describe.Sentence(err), http.StatusNotFound)
		return
	}
	if err := beginEvents(w); err != nil {
		return
	}
	source := s.logs.Follow(r.Context(), s.client, choice)
	for {
		lines, last, failure := source.Next()
		lost := failure != nil && (cluster.MayPass(failure) || s.outage() != nil)
		if failure != nil && !lost {
			lines = append(lines, runlog.Line{Kind: runlog.Warning, Text: text.Printable(describe.Sentence(failure))})
		}
		if len(lines) > 0 && sendEvent(w, "lines", lines) != nil {
			return
		}
		switch {
		case lost:
			_ = sendEvent(w, "lost", describe.Sentence(failure)) // The stream ends either way.
			return
		case last:
			_ = sendEvent(w, "end", true) // The stream ends either way.
			return
		case len(lines) < runlog.LinesAtOnce/4:
			follow.Pause(r.Context(), gatherDelay)
		}
	}
}

func (s *Server) downloadLog(w http.ResponseWriter, r *http.Request) {
	var download *runlog.Download
	choice, err := choiceIn(r.URL.Query())
	if err == nil {
		download, err = s.logs.Download(r.Context(), s.client, choice)
	}
	if err != nil {
		http.Error(w, describe.Sentence(err), http.StatusNotFound)
		return
	}
	beginDownload(w, download.Name)
	_ = download.Write(w) // A browser that has left needs no answer.
}
