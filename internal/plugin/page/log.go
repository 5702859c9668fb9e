package page

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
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
	WhyNoLines       string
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
	tab.WhyNoLines = whyNoLines(run.status, choice)
	chosen := []string{"step", choice.Step, "worker", choice.Worker, "container", choice.Container}
	tab.Source, tab.Download = addressOfRun("log", run.RunRef, chosen...), addressOfRun("log.txt", run.RunRef, chosen...)
	if choice.Container != "" && containers != nil && !slices.Contains(containers, choice.Container) {
		tab.Problem = fmt.Sprintf("Run %d has no log of a container %q. It has %s.", run.Number, choice.Container, text.List(append([]string{"the runner's"}, containers...), len(containers)+1))
	}
	return tab
}

// whyNoLines is shown only if the log turns out to have none.
func whyNoLines(status *v1alpha1.RunEngineStatus, choice runlog.Choice) string {
	step := slices.IndexFunc(status.Steps, func(s v1alpha1.StepStatus) bool { return s.Name == choice.Step })
	switch {
	case step >= 0 && status.Steps[step].PassedBefore:
		return "The step passed in an earlier run, which has its log."
	case step >= 0 && status.Steps[step].Attempts == 0:
		return "The run did not get to this step."
	case status.Reason == v1alpha1.ReasonInitFailed && choice.Container == "":
		return "An init container failed before the runner started. Choose it above."
	case choice.Worker != "" && enginestate.LongQueue(status):
		return fmt.Sprintf("With over %d workers, those that succeed keep no log. Or this one never started.", enginestate.ShortQueue)
	case !status.MayHaveStarted && choice.Container == "":
		return "The runner never started."
	}
	return "It wrote nothing, or never started."
}

type logEnd struct {
	Failed     bool `json:"failed"`
	Incomplete bool `json:"incomplete"`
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
			_ = sendEvent(w, "end", logEnd{Failed: failure != nil, Incomplete: source.Incomplete()}) // The stream ends either way.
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
