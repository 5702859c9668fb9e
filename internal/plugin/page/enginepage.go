package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// enginePage has one of Summary, Log, Files and Runs, or else Nothing.
type enginePage struct {
	frame
	Key                     types.NamespacedName
	Overview                string
	Badges                  []badge
	Identity, ReasonAndTime string
	Buttons                 buttons
	Tabs                    []link

	Summary *summary
	Log     *logTab
	Files   *filesTab
	Runs    *runsTab
	Nothing *placeholder
}

func (enginePage) templateName() string { return "engine" }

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
	key    types.NamespacedName
	query  url.Values
	files  lasting[progress, *filesTab]
	runs   lasting[progress, history]
	steps  lasting[progress, []string]
	tails  lasting[progress, describe.LogTails]
}

func newEnginePage(s *Server, query url.Values) presenter {
	key, err := keyIn(query)
	if err != nil {
		return func(_ context.Context, around frame) view {
			around.Instead = placeholderFor(err, "this engine")
			return enginePage{frame: around}
		}
	}
	return (&engineReader{server: s, key: key, query: query}).present
}

func (r *engineReader) present(ctx context.Context, around frame) view {
	p := enginePage{frame: around, Key: r.key, Overview: address("./", "namespace", r.key.Namespace)}
	now := time.Now()
	engine, err := r.server.engine(ctx, r.key)
	switch {
	case errors.Is(err, cluster.ErrNoEngine):
		// Its records may have outlasted it.
		engine, p.Badges = nil, []badge{{"Gone", quiet}}
	case err != nil:
		p.Instead = placeholderFor(err, "this engine")
		return p
	default:
		p.Badges, p.Buttons = judge(engine, now).badges(), r.server.engineButtons(ctx, engine)
		p.Identity, p.ReasonAndTime = describe.Identity(engine), describe.ReasonAndTimes(&engine.Status, now)
	}
	tab := r.query.Get("tab")
	for _, t := range []struct{ name, label string }{{"", "Status"}, {"log", "Log"}, {"files", "Files"}, {"runs", "Runs"}} {
		p.Tabs = append(p.Tabs, link{t.label, addressOf("engine", r.key, "tab", t.name), t.name == tab})
	}
	r.addTab(ctx, &p, tab, engine, now)
	return p
}

// addTab takes nil for an engine that is gone.
func (r *engineReader) addTab(ctx context.Context, p *enginePage, tab string, engine *v1alpha1.RunEngine, now time.Time) {
	client, run := r.server.client.In(r.key.Namespace), ptr.Deref(numberIn(r.query, "run"), 0)
	switch {
	case tab != "log" && tab != "files" && tab != "runs" && engine == nil:
		p.Nothing = &placeholder{Title: "There is no such engine", Text: "It was deleted, or is yet to be created. If it kept records, its runs, logs and files are still here."}
	case tab != "log" && tab != "files" && tab != "runs":
		p.Summary = r.server.summarize(ctx, engine, r.logTails(ctx, engine), now)
	case engine != nil && engine.Status.Run == 0 && engine.Status.Phase.Final():
		p.Nothing = &placeholder{Title: "No run yet", Text: describe.NextRun(engine, now)}
	case tab == "log":
		if engine != nil {
			run = cmp.Or(run, enginestate.RunNumber(&engine.Status))
		}
		p.Log = logTabOf(r.key, engine, run, r.stepNames(ctx, engine, run), r.query)
	case tab == "files":
		read := func(ctx context.Context) (*filesTab, error) { return listFiles(ctx, client, r.key, run, r.query) }
		files, err := r.files.get(ctx, progressOf(engine), longLifetime, read)
		p.Files, p.Nothing = files, placeholderFor(err, "the files")
	default:
		read := func(ctx context.Context) (history, error) { return readHistory(ctx, client, r.key.Name) }
		if past, err := r.runs.get(ctx, progressOf(engine), longLifetime, read); err != nil {
			p.Nothing = placeholderFor(err, "the runs")
		} else if len(past.runs) == 0 {
			p.Nothing = &placeholder{Title: "No run yet", Text: fmt.Sprintf("Engine %s has reported none.", r.key.Name)}
		} else {
			p.Runs = runsTabOf(r.key, engine, past, r.query, now)
		}
	}
}

// stepNames has none for a past run until its record has been read.
func (r *engineReader) stepNames(ctx context.Context, engine *v1alpha1.RunEngine, run int32) []string {
	if engine != nil && run == enginestate.RunNumber(&engine.Status) {
		return describe.StepsOfRun(&engine.Spec, &engine.Status)
	}
	names, _ := r.steps.get(ctx, progressOf(engine), longLifetime, func(ctx context.Context) ([]string, error) {
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		return r.server.client.In(r.key.Namespace).StepNames(ctx, r.key.Name, run), nil
	})
	return names
}

// logTails is empty while a first attempt goes on, whose log has a tab of its own, and until the cluster has answered.
func (r *engineReader) logTails(ctx context.Context, engine *v1alpha1.RunEngine) describe.LogTails {
	status := &engine.Status
	if len(status.Attempts) < 2 && enginestate.LatestAttempt(status).Reason == "" {
		return describe.LogTails{}
	}
	lifetime := refusalDelay
	if status.Phase.Final() {
		lifetime = longLifetime
	}
	tails, _ := r.tails.get(ctx, progressOf(engine), lifetime, func(ctx context.Context) (describe.LogTails, error) {
		return r.server.client.In(engine.Namespace).ReadLogTails(ctx, engine, status.Run), nil
	})
	return tails
}
