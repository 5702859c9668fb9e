package page

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// enginePage has Summary or Runs, or else Nothing. It is also for a series, and for an engine that is gone.
type enginePage struct {
	frame
	Key types.NamespacedName
	heading
	Tabs []link
	// OfLatestRun leads to that run's own page.
	OfLatestRun []link

	Summary *engineSummary
	Runs    *runsTab
	Nothing *placeholder
}

func (enginePage) templateName() string { return "engine" }

// heading is that of an engine or a run.
type heading struct {
	Overview, Subtitle string
	Badges             []badge
	Buttons            buttons
}

// progress changes whenever an engine's records or files may have.
type progress struct {
	engine       types.UID
	run, attempt int32
	phase        v1alpha1.Phase
	record       v1alpha1.RecordState
}

func progressOf(engine *v1alpha1.RunEngine) progress {
	if engine == nil {
		return progress{}
	}
	status := &engine.Status
	return progress{engine.UID, status.Run, status.Attempt, status.Phase, ptr.Deref(status.Record, v1alpha1.RecordStatus{}).State}
}

// engineReader has what one tab's engine page has read.
type engineReader struct {
	server *Server
	query  url.Values
	runs   lasting[progress, history]
	tails  logTails
}

func newEnginePage(s *Server, query url.Values) presenter {
	return (&engineReader{server: s, query: query}).present
}

func (r *engineReader) present(ctx context.Context, around frame) view {
	var engine *v1alpha1.RunEngine
	key, err := keyIn(r.query)
	if err == nil {
		engine, err = r.server.engine(ctx, key)
	}
	p, now := enginePage{frame: around, Key: key, heading: heading{Overview: address("./", "namespace", key.Namespace)}}, time.Now()
	switch {
	case errors.Is(err, cluster.ErrNoEngine):
		p.Badges = []badge{{"No engine", quiet}}
		r.addRuns(ctx, &p, nil, now)
		return p
	case err != nil:
		p.Instead = placeholderFor(err, "this engine")
		return p
	}
	p.Badges, p.Buttons = judge(engine, now).badges(), r.server.engineButtons(ctx, engine)
	p.Subtitle = describe.Identity(engine) + " " + describe.ReasonAndTimes(&engine.Status, now)
	showsRuns := r.query.Get("tab") == "runs"
	p.Tabs = []link{{"Status", addressOf("engine", key), !showsRuns}, {"Runs", addressOf("engine", key, "tab", "runs"), showsRuns}}
	if status := &engine.Status; status.Run > 0 || !status.Phase.Final() {
		p.OfLatestRun = tabsOfRun(cluster.RefOf(engine, enginestate.RunNumber(status)), "none")
		p.OfLatestRun[0].Label = fmt.Sprint("Run ", enginestate.RunNumber(status))
	}
	if showsRuns {
		r.addRuns(ctx, &p, engine, now)
	} else {
		p.Summary = r.server.summarizeEngine(ctx, engine, r.tails.of(ctx, r.server, presentRun(engine)), now)
	}
	return p
}

// addRuns takes nil if no engine has the name. Other engines of its series may have runs all the same.
func (r *engineReader) addRuns(ctx context.Context, p *enginePage, engine *v1alpha1.RunEngine, now time.Time) {
	key, lifetime := p.Key, longLifetime
	if engine == nil || enginestate.Series(engine) != engine.Name {
		lifetime = seriesLifetime
	}
	past, err := r.runs.readFor(ctx, progressOf(engine), lifetime, func(ctx context.Context) (history, error) {
		var said follow.Remarks
		runs, err := r.server.client.In(key.Namespace).Telling(&said).ReadHistory(ctx, key.Name)
		return history{runs, said}, err
	})
	switch {
	case errors.Is(err, cluster.ErrNoEngine):
		p.Nothing = &placeholder{Title: "There is no such engine", Text: "It was deleted and has no record that you can read, or is yet to be created. A managed Job has no engine while it is suspended."}
	case err != nil:
		p.Nothing = placeholderFor(err, "the runs")
	case len(past.runs) == 0 && engine != nil:
		p.Nothing = &placeholder{Title: "No run yet", Text: describe.NextRun(engine, now)}
	default:
		p.Runs = runsTabOf(key, engine, past, r.query, now)
		if engine == nil && slices.ContainsFunc(past.runs, func(run describe.ListedRun) bool { return run.Engine != key.Name }) {
			p.Badges = []badge{{"Series", quiet}}
		}
	}
}

// seriesLifetime is for runs that no one engine's status tells of.
const seriesLifetime = 30 * time.Second
