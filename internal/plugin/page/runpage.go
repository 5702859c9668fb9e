package page

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// runPage has one of Summary, Log and Files, or else Nothing. All of it is about the one run.
type runPage struct {
	frame
	Run cluster.RunRef
	heading
	EngineAddress string
	// Remarks say where the run stands among its engine's, and what is no longer known of it.
	Remarks        []string
	Tabs           []link
	Earlier, Later string

	Summary *runSummary
	Log     *logTab
	Files   *filesTab
	Nothing *placeholder
}

func (runPage) templateName() string { return "run" }

func tabsOfRun(run cluster.RunRef, current string) (tabs []link) {
	for _, t := range []struct{ name, label string }{{"", "Summary"}, {"log", "Log"}, {"files", "Files"}} {
		tabs = append(tabs, link{t.label, addressOfRun("run", run, "tab", t.name), t.name == current})
	}
	return tabs
}

// runReader has what one tab's run page has read.
type runReader struct {
	server *Server
	query  url.Values
	files  lasting[progress, *filesTab]
}

func newRunPage(s *Server, query url.Values) presenter {
	return (&runReader{server: s, query: query}).present
}

func (r *runReader) present(ctx context.Context, around frame) view {
	ref, err := runIn(r.query)
	p := runPage{frame: around, Run: ref, EngineAddress: addressOf("engine", ref.Engine), heading: heading{Overview: address("./", "namespace", ref.Engine.Namespace)}}
	var run *shownRun
	known := r.server.memoryOf(ref)
	if err == nil {
		run, p.Remarks, err = known.find(ctx, ref)
	}
	if err != nil {
		p.Instead = placeholderFor(err, "this run")
		return p
	}
	now, tab := time.Now(), r.query.Get("tab")
	r.addHeading(ctx, &p, run, now)
	p.Tabs = tabsOfRun(ref, tab)
	switch client := r.server.client.In(ref.Engine.Namespace); tab {
	case "log":
		p.Log = logTabOf(run, known.containersOf(ctx, run), r.query)
		p.Log.Outage = around.Outage != ""
	case "files":
		p.Files, err = r.files.readFor(ctx, progressOf(run.engine), longLifetime, func(ctx context.Context) (*filesTab, error) { return listFiles(ctx, client, ref, r.query.Get("step")) })
		p.Nothing = placeholderFor(err, "the files")
	default:
		p.Summary = summarizeRun(run, known.tails.of(ctx, r.server, run), now)
		p.Summary.Why = []string{r.server.Connection.InCommands(run.status.Message)}
		if left := enginestate.PresentRun(run.status).LeftBehind; !strings.Contains(run.status.Message, left) {
			p.Summary.Why = append(p.Summary.Why, left)
		}
	}
	return p
}

func (r *runReader) addHeading(ctx context.Context, p *runPage, run *shownRun, now time.Time) {
	status := run.status
	p.Badges = []badge{phaseBadge(status.Phase)}
	p.Subtitle = joinFacts(string(status.Reason), text.OnlyIf(status.RunID != "", "runID "+status.RunID), describe.Times(status, now))
	if run.isPresent() {
		p.Badges, p.Buttons = judge(run.engine, now).badges(), r.server.engineButtons(ctx, run.engine)
	} else if enginestate.Unclean(status) {
		p.Badges = append(p.Badges, badge{"Unclean", bad})
	}
	other := func(number int32) string {
		return addressOfRun("run", cluster.RunRef{Engine: run.Engine, UID: run.UID, Number: number}, "tab", r.query.Get("tab"))
	}
	if run.Number > 1 {
		p.Earlier = other(run.Number - 1)
	}
	if run.engine != nil && run.engine.Status.Run > run.Number {
		p.Later = other(run.Number + 1)
		p.Remarks = append(p.Remarks, fmt.Sprintf("The engine has gone on to run %d.", run.engine.Status.Run))
	}
}
