package page

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	runsPerScreen = 50
	maxGaps       = 5
)

// sinceChoices are as the flag --since takes them.
var sinceChoices = []string{"1h", "12h", "1d", "7d", "30d"}

// historyPage is the verb history for all series.
type historyPage struct {
	frame
	Filter                   filter
	Since                    string
	Failed                   bool
	SinceChoices, Namespaces []string
	// Scope is the only namespace that is read, or empty for all.
	Scope string
	Rows  []historyRow
	// NoRuns takes their place.
	NoRuns *placeholder
	pages
	Gaps     []string
	MoreGaps int
}

func (historyPage) templateName() string { return "history" }

type historyRow struct {
	describe.ListedRun
	Address, SeriesAddress, Ended, EndTime, Took, Origin string
	Badges                                               []badge
	Values                                               []string
}

// historyReader has the rows that one tab has read.
type historyReader struct {
	server *Server
	query  url.Values
	screen lasting[string, screenOfRuns]
}

// screenOfRuns has each by its record's name and version.
type screenOfRuns struct {
	runs  []describe.ListedRun
	byKey map[string]describe.ListedRun
}

func newHistoryPage(s *Server, query url.Values) presenter {
	return (&historyReader{server: s, query: query}).present
}

func (r *historyReader) present(ctx context.Context, around frame) view {
	around.InHistory = true
	p, now := historyPage{frame: around, Filter: filterIn(r.query), Failed: r.query.Has("failed"), SinceChoices: sinceChoices}, time.Now()
	all, state := r.server.records.runs()
	p.Instead = placeholderFor(whyUnread(state), "the records")
	if p.Instead != nil {
		return p
	}
	query := cluster.RunQuery{Failed: p.Failed}
	if since, err := model.ParseDuration(r.query.Get("since")); err == nil && since > 0 {
		p.Since, query.Since = r.query.Get("since"), now.Add(-time.Duration(since))
		if !slices.Contains(sinceChoices, p.Since) {
			p.SinceChoices = append(slices.Clone(sinceChoices), p.Since)
		}
	}
	namespaces, present := sets.New(p.Filter.Namespace).Delete(""), r.server.presentLabels()
	index := all.Choose(query, func(e record.Entry) bool {
		namespaces.Insert(e.Namespace)
		return p.Filter.finds(e.Namespace, e.Series.Name, func() labels.Set { return all.LabelsOf(e, present) }, e.Name)
	})
	p.Scope, p.Namespaces, p.MoreGaps = state.namespace, sets.List(namespaces), max(len(index.Gaps)-maxGaps, 0)
	for _, gap := range index.Gaps[:len(index.Gaps)-p.MoreGaps] {
		p.Gaps = append(p.Gaps, describe.Gap(gap))
	}
	if len(index.Entries) == 0 {
		p.NoRuns = &placeholder{Title: "No recorded run matches", Text: "A run is here from when its record is written until that is pruned. The search goes by names and labels; for failures, tick “Failed or unclean”."}
		return p
	}
	first, end := p.turnTo(p.Filter.screen, len(index.Entries), runsPerScreen, func(screen string) string {
		return address("history", "q", p.Filter.Search, "namespace", p.Filter.Namespace, "since", p.Since, "failed", text.OnlyIf(p.Failed, "on"), "page", screen)
	})
	runs, err := r.read(ctx, index.Entries[first:end])
	p.NoRuns = placeholderFor(err, "the runs")
	for _, run := range runs {
		p.Rows = append(p.Rows, historyRowOf(run, now))
	}
	return p
}

// read asks only for the rows that the last screen did not have.
func (r *historyReader) read(ctx context.Context, entries []record.Entry) ([]describe.ListedRun, error) {
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = e.String() + "@" + e.Position.Version
	}
	earlier := r.screen.last()
	screen, err := r.screen.readFor(ctx, strings.Join(keys, " "), longLifetime, func(ctx context.Context) (screenOfRuns, error) {
		var unread []record.Entry
		for i, e := range entries {
			if _, known := earlier.byKey[keys[i]]; !known {
				unread = append(unread, e)
			}
		}
		read, err := r.server.client.ReadRuns(ctx, unread)
		screen := screenOfRuns{byKey: map[string]describe.ListedRun{}}
		for i, e := range entries {
			run, known := earlier.byKey[keys[i]]
			if j := slices.IndexFunc(read, func(run describe.ListedRun) bool { return run.Namespace == e.Namespace && run.Record == e.Name }); j >= 0 {
				run, known = read[j], true
			}
			if known {
				screen.runs, screen.byKey[keys[i]] = append(screen.runs, run), run
			}
		}
		return screen, err
	})
	return screen.runs, err
}

func historyRowOf(run describe.ListedRun, now time.Time) historyRow {
	row := historyRow{
		ListedRun: run, Address: addressOfRun("run", refOf(run.Namespace, run)), Badges: []badge{phaseBadge(run.Phase)}, Values: describe.ValueRows(run.Parameters),
		SeriesAddress: addressOf("engine", types.NamespacedName{Namespace: run.Namespace, Name: run.Series}, "tab", "runs"),
		Took:          describe.Elapsed(run.StartTime, run.FinishTime, now), Origin: joinFacts(string(run.Trigger), run.RunID, run.RequestedWith),
	}
	if run.FinishTime != nil {
		row.Ended, row.EndTime = describe.Elapsed(run.FinishTime, nil, now), text.Time(run.FinishTime.Time)
	}
	if run.LeftBehind != "" {
		row.Badges = append(row.Badges, badge{"Unclean", bad})
	}
	return row
}
